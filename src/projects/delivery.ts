import { type Zippable, zipSync } from "fflate";
import type { CaseState } from "../core/case/state.ts";
import { bytesAfter } from "../core/patch/change.ts";
import { makePatch } from "../core/patch/make-patch.ts";
import { fileAt } from "../core/patch/paths.ts";
import { isExecutable, type StoredFile } from "../core/patch/tree-draft.ts";
import type { Change, Files, KnownFiles } from "../core/record/files.ts";
import { restoreSecrets } from "./restore-secrets.ts";
import { type ProjectEnv, readOriginals } from "./store.ts";

const UNIX = 3;
const REGULAR_FILE = 0o100000;
/** A zip cannot delete, so it says what to. */
const DELETIONS = "FILES-TO-DELETE.txt";

/** Each file that a change writes or gives another mode, as the user would have it on disk. */
export function storedFiles(change: Change, before: KnownFiles): Map<string, StoredFile> {
  const { executable = {} } = change;
  const remoded = Object.entries(before.files).filter(([path]) => Object.hasOwn(executable, path));
  const files = { ...Object.fromEntries(remoded), ...change.files };
  return new Map(
    [...bytesAfter({ ...change, files }, before)].map(([path, bytes]) => [
      path,
      { bytes, executable: fileAt(executable, path) ?? isExecutable(before, path) },
    ]),
  );
}

export function zipOf(change: Change, before: KnownFiles): Uint8Array {
  const members: Zippable = {};
  for (const [path, { bytes, executable }] of storedFiles(change, before)) {
    const mode = REGULAR_FILE | (executable ? 0o755 : 0o644);
    members[path] = [bytes, { os: UNIX, attrs: mode * 2 ** 16 }];
  }
  if (change.removed?.length) {
    let name = DELETIONS;
    while (Object.hasOwn(members, name)) name = `_${name}`;
    members[name] = new TextEncoder().encode(`${change.removed.join("\n")}\n`);
  }
  return zipSync(members);
}

/**
 * A verdict's files and patch as they fit the user's own files, with a project's blanked secrets
 * back in place. For the owner only: never for the record, a model or a share link.
 */
export async function deliver(
  env: ProjectEnv,
  owner: string,
  state: KnownFiles & Pick<CaseState, "opening">,
  verdict: Change,
): Promise<{ files: Files; patch: string; before: Files }> {
  const id = state.opening.project?.id ?? state.opening.originalsId;
  const before = { ...state.files };
  const files = { ...verdict.files };
  const versions = id ? await readOriginals(env, owner, id, Object.keys(files)) : [];
  for (const { path, original, blanked } of versions) {
    // A follow-up starts from its parent's verdict, in which the lines may have moved already.
    for (const texts of [before, files]) {
      const text = fileAt(texts, path);
      if (text !== undefined) texts[path] = restoreSecrets(original, blanked, text);
    }
  }
  return { files, before, patch: makePatch({ ...state, files: before }, { ...verdict, files }) };
}

import { type Zippable, zipSync } from "fflate";
import type { CaseState } from "../core/case/state.ts";
import { encodeFile, PLAIN_FORMAT } from "../core/patch/file-format.ts";
import { makePatch } from "../core/patch/make-patch.ts";
import { fileAt } from "../core/patch/paths.ts";
import type { Files } from "../core/record/files.ts";
import type { Verdict } from "../core/record/verdict.ts";
import { restoreSecrets } from "./restore-secrets.ts";
import { type ProjectEnv, readOriginals } from "./store.ts";

const UNIX = 3;
const REGULAR_FILE = 0o100000;

type UserFiles = Pick<CaseState, "files" | "formats">;

export interface StoredFile {
  path: string;
  bytes: Uint8Array;
  executable: boolean;
}

/** A record's text as the user would have it on disk. */
export function storedFiles(files: Files, user: UserFiles): StoredFile[] {
  return Object.entries(files).map(([path, text]) => {
    const format = (Object.hasOwn(user.formats, path) && user.formats[path]) || PLAIN_FORMAT;
    const bytes = encodeFile(text, format, fileAt(user.files, path));
    return { path, bytes, executable: format.executable };
  });
}

export function zipOf(files: StoredFile[]): Uint8Array {
  const members: Zippable = {};
  for (const { path, bytes, executable } of files) {
    const mode = REGULAR_FILE | (executable ? 0o755 : 0o644);
    members[path] = [bytes, { os: UNIX, attrs: mode * 2 ** 16 }];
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
  state: UserFiles & Pick<CaseState, "opening">,
  verdict: Pick<Verdict, "files">,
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
  return { files, before, patch: makePatch(before, files, state.formats) };
}

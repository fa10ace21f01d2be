import { type Zippable, zipSync } from "fflate";
import { bytesAfter } from "../core/patch/change-bytes.ts";
import { fileAt } from "../core/patch/paths.ts";
import { isExecutable, type StoredFile } from "../core/patch/tree-draft.ts";
import type { Change, KnownFiles } from "../core/record/files.ts";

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

export function zipOf(
  change: Change,
  before: KnownFiles,
  pathOf = (path: string): string => path,
): Uint8Array {
  const members: Zippable = {};
  for (const [path, { bytes, executable }] of storedFiles(change, before)) {
    const mode = REGULAR_FILE | (executable ? 0o755 : 0o644);
    members[pathOf(path)] = [bytes, { os: UNIX, attrs: mode * 2 ** 16 }];
  }
  if (change.removed?.length) {
    let name = DELETIONS;
    while (Object.hasOwn(members, name)) name = `_${name}`;
    members[name] = new TextEncoder().encode(`${change.removed.map(pathOf).join("\n")}\n`);
  }
  return zipSync(members);
}

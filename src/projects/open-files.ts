import { PROJECT_LIMITS } from "../core/api/projects.ts";
import { blobId } from "../core/patch/binary-patch.ts";
import { decodeFile } from "../core/patch/file-format.ts";
import type { KnownFiles } from "../core/record/files.ts";
import type { ProjectStore } from "./contract.ts";
import { inBatches } from "./packs.ts";

/** Text takes several times its size to search. A larger file is never decoded whole. */
export const LARGEST_TEXT = 4 * 2 ** 20;

/** Decodes files for a record. A path that is missing, binary or too large is passed over. */
export async function openFiles(
  store: ProjectStore,
  projectId: string,
  paths: string[],
): Promise<KnownFiles> {
  const wanted = new Set(paths);
  const entries = (await store.manifest(projectId)).filter(
    ({ path, bytes }) => wanted.has(path) && bytes <= LARGEST_TEXT,
  );
  const contents = await store.read(
    projectId,
    entries.map(({ path }) => path),
  );
  const opened: KnownFiles = { files: {}, formats: {} };
  for (const { path, executable } of entries) {
    const bytes = contents.get(path);
    const file = bytes && decodeFile(bytes, executable);
    if (!file) continue;
    opened.files[path] = file.text;
    opened.formats[path] = file.format;
  }
  return opened;
}

/** All that a change to these paths needs: binary files too, and any file in the way of a new folder. */
export async function openForChange(
  store: ProjectStore,
  projectId: string,
  paths: string[],
): Promise<KnownFiles & { contents: Map<string, Uint8Array> }> {
  const wanted = new Set(paths.flatMap((path) => [path, ...foldersOf(path)]));
  const opened = await openFiles(store, projectId, [...wanted]);
  const others = (await store.manifest(projectId)).filter(
    ({ path }) => wanted.has(path) && !Object.hasOwn(opened.files, path),
  );
  const contents = new Map<string, Uint8Array>();
  for (const batch of inBatches(others)) {
    const stored = await store.read(
      projectId,
      batch.map(({ path }) => path),
    );
    for (const { path, executable } of batch) {
      const bytes = stored.get(path) ?? new Uint8Array();
      (opened.binaries ??= {})[path] = { id: blobId(bytes), executable };
      if (bytes.length <= PROJECT_LIMITS.changedFileBytes) contents.set(path, bytes);
    }
  }
  return { ...opened, contents };
}

function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index));
}

import { toBase64 } from "@exodus/bytes/base64.js";
import { changedPaths, compose, textOf } from "../../core/patch/change.ts";
import { bytesAfter } from "../../core/patch/change-bytes.ts";
import { decodeFile, textIn } from "../../core/patch/file-format.ts";
import type { Workspace } from "../../core/record/check.ts";
import type { Change, FileFormat, Files, KnownFiles } from "../../core/record/files.ts";
import type { ProjectStore } from "../../projects/contract.ts";
import type { Layer, Overlay } from "../../sandbox/contract.ts";

/** A workspace's tree: the stored project, then the case's files, then a change if there is one. */
export interface ProjectFiles {
  paths: string[];
  layers: Layer[];
  /** What makes this tree, byte for byte, when it is laid over `layers`. */
  overlay: Overlay;
  /** The text of those of the paths that exist, as a record would hold it. */
  read(paths: string[]): Promise<Files>;
}

export async function openProjectFiles(
  { projectId, files, formats = {} }: Workspace,
  store: ProjectStore,
  change: Change = { files: {} },
): Promise<ProjectFiles> {
  const manifest = projectId ? await store.manifest(projectId) : [];
  const readStored = async (paths: string[]): Promise<Map<string, Uint8Array>> =>
    projectId && paths.length > 0 ? store.read(projectId, paths) : new Map<string, Uint8Array>();

  const whole = compose({ files }, change);
  const before = { files: { ...files }, formats: { ...formats } };
  for (const [path, bytes] of await readStored(Object.keys(whole.files))) {
    const decoded = decodeFile(bytes);
    if (!decoded) continue;
    before.files[path] = decoded.text;
    before.formats[path] = decoded.format;
  }
  const paths = new Set([...manifest.map((entry) => entry.path), ...changedPaths(whole)]);
  return {
    paths: [...paths.difference(new Set(whole.removed))].sort(),
    layers: projectId ? await store.layers(projectId) : [],
    overlay: overlayOf(whole, before, formats),
    async read(wanted) {
      const present = wanted.filter((path) => !whole.removed?.includes(path));
      const stored = await readStored(present.filter((path) => textOf(whole, path) === undefined));
      const found: Files = {};
      for (const path of present) {
        const bytes = stored.get(path);
        const text = textOf(whole, path) ?? (bytes && decode(bytes));
        if (text !== undefined) found[path] = text;
      }
      return found;
    },
  };
}

function overlayOf(
  change: Change,
  before: KnownFiles,
  ownFormats: Record<string, FileFormat>,
): Overlay {
  const files: Files = {};
  const bytes: Files = {};
  const executable: Record<string, boolean> = {};
  for (const [path, content] of bytesAfter(change, before)) {
    const text = textIn("utf-8", content);
    if (text === null) bytes[path] = toBase64(content);
    else files[path] = text;
    if (ownFormats[path]?.executable) executable[path] = true;
  }
  return {
    files,
    bytes,
    removed: change.removed,
    executable: { ...executable, ...change.executable },
  };
}

/** A binary file reads as empty, so that it still counts as existing. */
function decode(bytes: Uint8Array): string {
  return decodeFile(bytes)?.text ?? "";
}

/** A store that reads each set of paths once. Make one for a piece of work and then drop it. */
export function rememberingReads(store: ProjectStore): ProjectStore {
  const reads = new Map<string, Promise<Map<string, Uint8Array>>>();
  return {
    manifest: (id) => store.manifest(id),
    layers: (id) => store.layers(id),
    read(id, paths) {
      const key = JSON.stringify([id, paths]);
      const read = reads.get(key) ?? store.read(id, paths);
      reads.set(key, read);
      return read;
    },
  };
}

export function textReader(project: ProjectFiles): (path: string) => Promise<string | undefined> {
  return async (path) => (await project.read([path]))[path];
}

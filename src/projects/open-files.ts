import { decodeFile } from "../core/patch/file-format.ts";
import type { Workspace } from "../core/record/check.ts";
import type { FileFormat, Files } from "../core/record/files.ts";
import type { ProjectStore } from "./contract.ts";
import { inBatches } from "./packs.ts";

/** Text takes several times its size to search. A larger file is only ever handed to a sandbox. */
export const LARGEST_TEXT = 4 * 2 ** 20;

export interface OpenedFiles {
  files: Files;
  formats: Record<string, FileFormat>;
}

/** Decodes files for a record. A path that is missing, binary or too large is passed over. */
export async function openFiles(
  store: ProjectStore,
  projectId: string,
  paths: string[],
): Promise<OpenedFiles> {
  const wanted = new Set(paths);
  const entries = (await store.manifest(projectId)).filter(
    ({ path, bytes }) => wanted.has(path) && bytes <= LARGEST_TEXT,
  );
  const contents = await store.read(
    projectId,
    entries.map(({ path }) => path),
  );
  const opened: OpenedFiles = { files: {}, formats: {} };
  for (const { path, executable } of entries) {
    const bytes = contents.get(path);
    const file = bytes && decodeFile(bytes, executable);
    if (!file) continue;
    opened.files[path] = file.text;
    opened.formats[path] = file.format;
  }
  return opened;
}

/** The files of a workspace: its own, over those of its project. */
export class WorkspaceFiles {
  readonly #store: ProjectStore;
  readonly #workspace: Workspace;

  constructor(store: ProjectStore, workspace: Workspace) {
    this.#store = store;
    this.#workspace = workspace;
  }

  /** Sizes by path, in the order in which they are stored. */
  async sizes(): Promise<Map<string, number>> {
    const { projectId, files } = this.#workspace;
    const stored = projectId ? await this.#store.manifest(projectId) : [];
    const sizes = new Map(stored.map(({ path, bytes }) => [path, bytes]));
    for (const [path, text] of Object.entries(files)) sizes.set(path, text.length);
    return sizes;
  }

  async open(paths: string[]): Promise<OpenedFiles> {
    const { projectId, files } = this.#workspace;
    const opened = projectId
      ? await openFiles(this.#store, projectId, paths)
      : { files: {}, formats: {} };
    const wanted = new Set(paths);
    const own = Object.entries(files).filter(([path]) => wanted.has(path));
    return { ...opened, files: { ...opened.files, ...Object.fromEntries(own) } };
  }

  /** Every text file that passes the test, with about one pack in memory at a time. */
  async *scan(wanted: (path: string) => boolean): AsyncGenerator<[path: string, text: string]> {
    const files = [...(await this.sizes())]
      .filter(([path]) => wanted(path))
      .map(([path, bytes]) => ({ path, bytes }));
    for (const batch of inBatches(files)) {
      yield* Object.entries((await this.open(batch.map(({ path }) => path))).files);
    }
  }
}

import { toBase64 } from "@exodus/bytes/base64.js";
import { changedPaths, compose, textOf } from "../core/patch/change.ts";
import { bytesAfter } from "../core/patch/change-bytes.ts";
import { decodeFile, textIn } from "../core/patch/file-format.ts";
import type { Workspace } from "../core/record/check.ts";
import type { Change, Files, KnownFiles } from "../core/record/files.ts";
import type { Layer, Overlay } from "../sandbox/contract.ts";
import type { ProjectStore } from "./contract.ts";
import { openFiles } from "./open-files.ts";
import { inBatches } from "./packs.ts";

/** A workspace's tree: the stored project, then the case's files, then a change if there is one. */
export class WorkspaceFiles {
  readonly #store: ProjectStore;
  readonly #workspace: Workspace;
  /** All that lies over the stored project. */
  readonly #own: Change;

  constructor(store: ProjectStore, workspace: Workspace, change: Change = { files: {} }) {
    this.#store = store;
    this.#workspace = workspace;
    this.#own = compose({ files: workspace.files }, change);
  }

  /** Sizes by path, in the order in which they are stored. */
  async sizes(): Promise<Map<string, number>> {
    const { projectId } = this.#workspace;
    const stored = projectId ? await this.#store.manifest(projectId) : [];
    const sizes = new Map(stored.map(({ path, bytes }) => [path, bytes]));
    for (const path of changedPaths(this.#own)) {
      sizes.set(path, textOf(this.#own, path)?.length ?? sizes.get(path) ?? 0);
    }
    for (const path of this.#own.removed ?? []) sizes.delete(path);
    return sizes;
  }

  async paths(): Promise<string[]> {
    return [...(await this.sizes()).keys()].sort();
  }

  /** The text of those of the paths that exist. A binary file reads as empty. */
  async read(paths: string[]): Promise<Files> {
    const present = paths.filter((path) => !this.#own.removed?.includes(path));
    const stored = await this.#stored(
      present.filter((path) => textOf(this.#own, path) === undefined),
    );
    const found: Files = {};
    for (const path of present) {
      const bytes = stored.get(path);
      const text = textOf(this.#own, path) ?? (bytes && (decodeFile(bytes)?.text ?? ""));
      if (text !== undefined) found[path] = text;
    }
    return found;
  }

  readonly readText = async (path: string): Promise<string | undefined> =>
    (await this.read([path]))[path];

  /** For a record: with their formats, and without any that is binary or too large. */
  async open(paths: string[]): Promise<KnownFiles> {
    const { projectId } = this.#workspace;
    const { files, bytes = {}, removed = [] } = this.#own;
    const wanted = new Set(paths).difference(new Set([...removed, ...Object.keys(bytes)]));
    const opened = projectId
      ? await openFiles(this.#store, projectId, [...wanted])
      : { files: {}, formats: {} };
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

  /** The files that are binary or too large to open. */
  async unreadable(): Promise<string[]> {
    const paths = new Set((await this.sizes()).keys());
    for await (const [path] of this.scan(() => true)) paths.delete(path);
    return [...paths];
  }

  async layers(): Promise<Layer[]> {
    const { projectId } = this.#workspace;
    return projectId ? this.#store.layers(projectId) : [];
  }

  /** What makes this tree, byte for byte, when it is laid over `layers`. */
  async overlay(): Promise<Overlay> {
    const { files: given, formats = {} } = this.#workspace;
    const before = { files: { ...given }, formats: { ...formats } };
    for (const [path, bytes] of await this.#stored(Object.keys(this.#own.files))) {
      const decoded = decodeFile(bytes);
      if (!decoded) continue;
      before.files[path] = decoded.text;
      before.formats[path] = decoded.format;
    }

    const files: Files = {};
    const bytes: Files = {};
    const executable: Record<string, boolean> = {};
    for (const [path, content] of bytesAfter(this.#own, before)) {
      const text = textIn("utf-8", content);
      if (text === null) bytes[path] = toBase64(content);
      else files[path] = text;
      if (formats[path]?.executable) executable[path] = true;
    }
    const { removed } = this.#own;
    return { files, bytes, removed, executable: { ...executable, ...this.#own.executable } };
  }

  async #stored(paths: string[]): Promise<Map<string, Uint8Array>> {
    const { projectId } = this.#workspace;
    return projectId && paths.length > 0 ? this.#store.read(projectId, paths) : new Map();
  }
}

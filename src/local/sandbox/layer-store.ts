import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { SandboxFault } from "../../sandbox/contract.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const KEPT_UNUSED_MS = 14 * DAY_MS;
const SCRATCH_PREFIX = "scratch-";

/** Fills an empty folder from a gzipped tar, and writes nothing outside it. */
export type Unpack = (archive: Readable, folder: string, signal: AbortSignal) => Promise<void>;

/** The mode is widened so that a run can change any file, and the sweep can remove it. */
export function unpackScript(folder: string): string {
  return `tar -xzf - --no-same-owner -C ${folder}; ended=$?; chmod -R u+rwX ${folder}; exit $ended`;
}

/** Unpacked layers, a folder each. A folder has its name only once it is whole. */
export class LayerStore {
  readonly #root: string;
  readonly #kind: unknown;
  readonly #unpack: Unpack;

  private constructor(root: string, kind: unknown, unpack: Unpack) {
    this.#root = root;
    this.#kind = kind;
    this.#unpack = unpack;
  }

  /** Stores whose `kind` differs, as JSON, share no layer. */
  static async open(dataDir: string, kind: unknown, unpack: Unpack): Promise<LayerStore> {
    const store = new LayerStore(resolve(dataDir, "sandbox/layers"), kind, unpack);
    await mkdir(store.#root, { recursive: true, mode: 0o700 });
    await store.#sweep();
    return store;
  }

  has(id: string): boolean {
    return existsSync(this.#folder(id));
  }

  /** The layer's folder, which is marked as in use. */
  async use(id: string): Promise<string> {
    const now = new Date();
    await utimes(this.#folder(id), now, now).catch(() => {
      throw new SandboxFault("The sandbox no longer has the project's files. Try again.");
    });
    return this.#folder(id);
  }

  async add(id: string, archive: Readable, signal: AbortSignal): Promise<void> {
    await this.withScratch(async (scratch) => {
      const source = join(scratch, "layer");
      await mkdir(source);
      await this.#unpack(archive, source, signal);
      await rename(source, this.#folder(id)).catch((error: unknown) => {
        if (!this.has(id)) throw error;
      });
      await this.use(id);
    });
  }

  async remove(id: string): Promise<void> {
    if (!this.has(id)) return;
    await this.withScratch((scratch) => rename(this.#folder(id), join(scratch, "old")));
  }

  async withScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
    const folder = await mkdtemp(join(this.#root, SCRATCH_PREFIX));
    try {
      return await work(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Removes layers that no run has used for a long time, and what a crash left behind. */
  async #sweep(): Promise<void> {
    for (const name of await readdir(this.#root)) {
      const folder = join(this.#root, name);
      const keptMs = name.startsWith(SCRATCH_PREFIX) ? DAY_MS : KEPT_UNUSED_MS;
      const found = await stat(folder).catch(() => null);
      if (!found || Date.now() - found.mtimeMs < keptMs) continue;
      await this.withScratch((scratch) => rename(folder, join(scratch, "old")));
    }
  }

  #folder(id: string): string {
    const name = createHash("sha256").update(JSON.stringify([id, this.#kind]));
    return join(this.#root, name.digest("hex").slice(0, 32));
  }
}

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { chown, mkdir, mkdtemp, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { SandboxFault } from "../../sandbox/contract.ts";
import { type Jail, jailed, UNPRIVILEGED_ID } from "./jail.ts";
import { runToEnd, start } from "./supervise.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const KEPT_UNUSED_MS = 14 * DAY_MS;
const SCRATCH_PREFIX = "scratch-";
/** The mode is widened so that a run can change any file, and the sweep can remove it. */
const UNPACK = "tar -xzf - --no-same-owner -C /layer; ended=$?; chmod -R u+rwX /layer; exit $ended";

/** Unpacked layers, a folder each. A folder has its name only once it is whole. */
export class LayerStore {
  readonly #jail: Jail;
  readonly #root: string;

  constructor(jail: Jail, root: string) {
    this.#jail = jail;
    this.#root = root;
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

  /** An archive is unpacked in a jail, where no path or link in it can lead anywhere. */
  async add(id: string, archive: Readable, signal: AbortSignal): Promise<void> {
    await this.withScratch(async (scratch) => {
      const source = join(scratch, "layer");
      await mkdir(source);
      if (UNPRIVILEGED_ID !== null) await chown(source, UNPRIVILEGED_ID, UNPRIVILEGED_ID);
      const argv = jailed(this.#jail, {
        argv: ["sh", "-c", UNPACK],
        mounts: [{ source, target: "/layer", writable: true }],
        overlays: [],
        network: false,
      });
      await runToEnd(start(argv), {
        feed: (stdin) => archive.on("error", () => stdin.destroy()).pipe(stdin),
        signal,
      });
      await rename(source, this.#folder(id)).catch((error: unknown) => {
        if (!this.has(id)) throw error;
      });
      await this.use(id);
    });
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
  async sweep(): Promise<void> {
    for (const name of await readdir(this.#root)) {
      const folder = join(this.#root, name);
      const keptMs = name.startsWith(SCRATCH_PREFIX) ? DAY_MS : KEPT_UNUSED_MS;
      const found = await stat(folder).catch(() => null);
      if (!found || Date.now() - found.mtimeMs < keptMs) continue;
      await this.withScratch((scratch) => rename(folder, join(scratch, "old")));
    }
  }

  /** Installed packages suit only the toolchain that installed them, so it is part of the name. */
  #folder(id: string): string {
    const toolchain = this.#jail.tools.map((tool) => [tool.version, tool.programs]);
    const name = createHash("sha256").update(JSON.stringify([id, toolchain]));
    return join(this.#root, name.digest("hex").slice(0, 32));
  }
}

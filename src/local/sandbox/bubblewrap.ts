import { createReadStream } from "node:fs";
import { copyFile, mkdir, open } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Readable } from "node:stream";
import {
  ALREADY_INSTALLED,
  type Command,
  type CommandResult,
  type HostBackend,
  SandboxFault,
  type SandboxStatus,
} from "../../sandbox/contract.ts";
import { findJail, type Jail } from "./jail.ts";
import { LayerStore } from "./layer-store.ts";
import { readRegistrySettings } from "./registry-settings.ts";
import { SpareJails } from "./spare-jails.ts";
import { type Run, supervise } from "./supervise.ts";
import { findTools } from "./toolchain.ts";

export interface LocalBackend extends HostBackend {
  /** Ends every run, and waits until its processes are gone. */
  close(): Promise<void>;
}

export interface BubblewrapOptions {
  dataDir: string;
  /** Where an install step leaves a copy of its layer's archive. */
  archiveCopy?: string;
}

const TRIAL: Command = {
  argv: ["true"],
  files: {},
  limits: { timeoutMs: 30_000, memoryMb: 256, outputBytes: 1024 },
};
const BLOCKED_REMEDY =
  "bubblewrap needs unprivileged user namespaces. On Ubuntu 24.04 or newer, load an AppArmor " +
  "profile that allows them for bwrap; in Docker, allow them in the container. Then start again.";

/** Never rejects for want of bubblewrap: each run is then a fault that gives the remedy. */
export async function openBubblewrap(options: BubblewrapOptions): Promise<LocalBackend> {
  const root = resolve(options.dataDir, "sandbox/layers");
  await mkdir(root, { recursive: true, mode: 0o700 });
  try {
    const jail = await tryOut(await findJail(await findTools()), root);
    const layers = new LayerStore(jail, root);
    await layers.sweep();
    return new Bubblewrap(jail, layers, options.archiveCopy);
  } catch (error) {
    if (error instanceof SandboxFault) return unusable(error);
    throw error;
  }
}

/** Only a real run shows whether the kernel allows overlays, or any jail at all. */
async function tryOut(jail: Jail, root: string): Promise<Jail> {
  try {
    await new LayerStore(jail, root).withScratch(async (scratch) => {
      const layer = join(scratch, "layer");
      await mkdir(layer, { mode: 0o755 });
      const signal = new AbortController().signal;
      await supervise(jail, { command: TRIAL, layerFolders: [layer], signal });
    });
    return jail;
  } catch (error) {
    if (!(error instanceof SandboxFault)) throw error;
    if (jail.canOverlay) return tryOut({ ...jail, canOverlay: false }, root);
    throw new SandboxFault(`${error.message}. ${BLOCKED_REMEDY}`);
  }
}

function unusable(fault: SandboxFault): LocalBackend {
  const refuse = (): Promise<never> => Promise.reject(fault);
  return {
    run: refuse,
    missingLayers: refuse,
    addLayer: refuse,
    status: () => Promise.resolve({ backend: "none", ready: false, problem: fault.message }),
    close: () => Promise.resolve(),
  };
}

class Bubblewrap implements LocalBackend {
  readonly #jail: Jail;
  readonly #layers: LayerStore;
  readonly #archiveCopy: string | undefined;
  readonly #spares: SpareJails;
  readonly #closing = new AbortController();
  readonly #busy = new Set<Promise<unknown>>();
  readonly #installing = new Map<string, Promise<CommandResult>>();

  constructor(jail: Jail, layers: LayerStore, archiveCopy: string | undefined) {
    this.#jail = jail;
    this.#layers = layers;
    this.#spares = new SpareJails(jail);
    this.#archiveCopy = archiveCopy;
  }

  run(command: Command, abort?: AbortSignal): Promise<CommandResult> {
    const signal = AbortSignal.any([this.#closing.signal, ...(abort ? [abort] : [])]);
    return this.#track(this.#run(command, signal));
  }

  missingLayers(ids: string[]): Promise<string[]> {
    return Promise.resolve(ids.filter((id) => !this.#layers.has(id)));
  }

  addLayer(id: string, archive: ReadableStream<Uint8Array>): Promise<void> {
    return this.#track(this.#layers.add(id, Readable.from(archive), this.#closing.signal));
  }

  status(): Promise<SandboxStatus> {
    const tools = Object.fromEntries(this.#jail.tools.map((tool) => [tool.name, tool.version]));
    return Promise.resolve({ backend: "bubblewrap", ready: true, tools });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#spares.close();
    await Promise.allSettled(this.#busy);
  }

  #track<T>(work: Promise<T>): Promise<T> {
    this.#busy.add(work);
    return work.finally(() => this.#busy.delete(work));
  }

  async #run(command: Command, signal: AbortSignal): Promise<CommandResult> {
    const ids = new Set(command.layers?.map((layer) => layer.id));
    const layerFolders = await Promise.all([...ids].map((id) => this.#layers.use(id)));
    const run = { command, layerFolders, signal };
    const id = command.installs;
    if (id === undefined && ids.size === 0) return this.#spares.run(run);
    if (id === undefined) return supervise(this.#jail, run);
    if (this.#layers.has(id)) return ALREADY_INSTALLED;

    const install =
      this.#installing.get(id) ?? this.#install(id, run).finally(() => this.#installing.delete(id));
    this.#installing.set(id, install);
    return install;
  }

  #install(id: string, run: Run): Promise<CommandResult> {
    return this.#layers.withScratch(async (scratch) => {
      const path = join(scratch, "layer.tar.gz");
      await using archive = await open(path, "w");
      const install = { ...(await readRegistrySettings()), archiveFd: archive.fd };
      const result = await supervise(this.#jail, { ...run, install });
      if (result.exitCode !== 0) return result;
      await this.#layers.add(id, createReadStream(path), run.signal);
      if (this.#archiveCopy) await copyFile(path, this.#archiveCopy);
      return result;
    });
  }
}

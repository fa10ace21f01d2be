import { createReadStream } from "node:fs";
import { copyFile, open } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import {
  ALREADY_INSTALLED,
  type Command,
  type CommandResult,
  type HostBackend,
  SandboxFault,
  type SandboxStatus,
} from "../../sandbox/contract.ts";
import type { Attended, Visit } from "./attended.ts";
import type { LayerStore } from "./layer-store.ts";
import { withoutCredentials } from "./registry-credentials.ts";
import { readRegistrySettings } from "./registry-settings.ts";
import type { CommandRun } from "./supervise.ts";
import type { Tool } from "../../languages/toolchain.ts";

export interface LocalBackend extends HostBackend {
  /** For the status. Only whoever chose this backend knows it. */
  stronger?: string;
  /** Starts a coding agent as the command, and leaves it running. */
  attend(command: Command, visit: Visit): Promise<Attended>;
  /** Ends every run, and waits until its processes are gone. */
  close(): Promise<void>;
}

/** What one backend does differently from the next. */
export interface Confinement {
  about: Pick<SandboxStatus, "backend" | "gaps" | "untried">;
  tools: Pick<Tool, "name" | "version" | "gap">[];
  layers: LayerStore;
  run(run: CommandRun): Promise<CommandResult>;
  attend?: (run: CommandRun, visit: Visit) => Promise<Attended>;
  close?(): void;
}

export function unusable(fault: SandboxFault): LocalBackend {
  const refuse = (): Promise<never> => Promise.reject(fault);
  return {
    run: refuse,
    attend: refuse,
    missingLayers: refuse,
    addLayer: refuse,
    removeLayers: refuse,
    status: () => Promise.resolve({ backend: "none", ready: false, problem: fault.message }),
    close: () => Promise.resolve(),
  };
}

export class ConfinedBackend implements LocalBackend {
  stronger?: string;
  readonly #confinement: Confinement;
  readonly #layers: LayerStore;
  readonly #archiveCopy: string | undefined;
  readonly #closing = new AbortController();
  readonly #busy = new Set<Promise<unknown>>();
  readonly #installing = new Map<string, Promise<CommandResult>>();

  constructor(confinement: Confinement, archiveCopy?: string) {
    this.#confinement = confinement;
    this.#layers = confinement.layers;
    this.#archiveCopy = archiveCopy;
  }

  run(command: Command, abort?: AbortSignal): Promise<CommandResult> {
    const signal = AbortSignal.any([this.#closing.signal, ...(abort ? [abort] : [])]);
    return this.#track(this.#run(command, signal));
  }

  async attend(command: Command, visit: Visit): Promise<Attended> {
    const { attend, about } = this.#confinement;
    if (!attend) {
      throw new SandboxFault(
        `The ${about.backend} sandbox cannot keep an agent away from this server. Agents need Linux 6.7 or newer, as in WSL2 or a virtual machine.`,
      );
    }
    const { signal } = this.#closing;
    const layerFolders = await this.#foldersOf(command);
    const attended = await attend({ command, layerFolders, signal }, visit);
    const end = (): void => attended.end();
    signal.addEventListener("abort", end);
    if (signal.aborted) end();
    void this.#track(attended.ended).then(() => signal.removeEventListener("abort", end));
    return attended;
  }

  missingLayers(ids: string[]): Promise<string[]> {
    return Promise.resolve(ids.filter((id) => !this.#layers.has(id)));
  }

  addLayer(id: string, archive: ReadableStream<Uint8Array>): Promise<void> {
    return this.#track(this.#layers.add(id, Readable.from(archive), this.#closing.signal));
  }

  async removeLayers(ids: string[]): Promise<void> {
    for (const id of ids) await this.#layers.remove(id);
  }

  status(): Promise<SandboxStatus> {
    const tools = Object.fromEntries(
      this.#confinement.tools.map((tool) => [tool.name, tool.version]),
    );
    const { about } = this.#confinement;
    const gaps = [
      ...(about.gaps ?? []),
      ...this.#confinement.tools.flatMap(({ gap }) => gap ?? []),
    ];
    return Promise.resolve({
      ...about,
      gaps: gaps.length > 0 ? gaps : undefined,
      ready: true,
      stronger: this.stronger,
      tools,
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#confinement.close?.();
    await Promise.allSettled(this.#busy);
  }

  #track<T>(work: Promise<T>): Promise<T> {
    this.#busy.add(work);
    return work.finally(() => this.#busy.delete(work));
  }

  #foldersOf({ layers = [] }: Command): Promise<string[]> {
    const ids = new Set(layers.map(({ id }) => id));
    return Promise.all([...ids].map((id) => this.#layers.use(id)));
  }

  async #run(command: Command, signal: AbortSignal): Promise<CommandResult> {
    const layerFolders = await this.#foldersOf(command);
    const run = { command, layerFolders, signal };
    const id = command.installs;
    if (id === undefined) return this.#confinement.run(run);
    if (this.#layers.has(id)) return ALREADY_INSTALLED;

    // Tries at one layer differ in what has been downloaded for them.
    const key = JSON.stringify([id, ...layerFolders]);
    const install =
      this.#installing.get(key) ??
      this.#install(id, run).finally(() => this.#installing.delete(key));
    this.#installing.set(key, install);
    return install;
  }

  #install(id: string, run: CommandRun): Promise<CommandResult> {
    return this.#layers.withScratch(async (scratch) => {
      const path = join(scratch, "layer.tar.gz");
      await using archive = await open(path, "w");
      const registry = run.command.downloads ? await readRegistrySettings() : undefined;
      const ended = await this.#confinement.run({
        ...run,
        install: { registry, archiveFd: archive.fd },
      });
      const result = registry ? withoutCredentials(ended, registry.env) : ended;
      if (result.exitCode !== 0) return result;
      await this.#layers.add(id, createReadStream(path), run.signal);
      if (this.#archiveCopy) await copyFile(path, this.#archiveCopy);
      return result;
    });
  }
}

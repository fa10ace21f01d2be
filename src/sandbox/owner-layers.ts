import {
  type Backend,
  type Command,
  type CommandResult,
  type Layer,
  SandboxFault,
} from "./contract.ts";

/** The part of R2 that holds layers. */
export interface Archives {
  get(key: string): Promise<{ body: ReadableStream<Uint8Array> } | null>;
}

/** An installed layer's id doubles as its key in R2. */
export function ownedLayer(owner: string, id: string): string {
  return `${encodeURIComponent(owner)}/installed/${id}`;
}

/** Gives a backend the layers that it lacks, under ids that no other owner can name. */
export class OwnerLayers {
  readonly #backend: Backend;
  readonly #archives: Archives;
  readonly #sending = new Map<string, Promise<void>>();

  constructor(backend: Backend, archives: Archives) {
    this.#backend = backend;
    this.#archives = archives;
  }

  async run(owner: string, command: Command, signal?: AbortSignal): Promise<CommandResult> {
    const layers = await this.supply(owner, command.layers ?? []);
    const installs = command.installs && ownedLayer(owner, command.installs);
    return this.#backend.run({ ...command, layers, installs }, signal);
  }

  /** The layers as the backend names them, once it has them. */
  async supply(owner: string, wanted: Layer[]): Promise<Layer[]> {
    const owned = (id: string): string => ownedLayer(owner, id);
    const layers = wanted.map(({ id, key }) => ({
      id: owned(id),
      key: key ?? owned(id),
    }));
    const ids = layers.map((layer) => layer.id);
    const missing = ids.length > 0 ? await this.#backend.missingLayers(ids) : [];
    for (const { id, key } of layers) {
      if (missing.includes(id)) await this.#sendOnce(id, key);
    }
    return layers;
  }

  #sendOnce(id: string, key: string): Promise<void> {
    const sending =
      this.#sending.get(id) ?? this.#send(id, key).finally(() => this.#sending.delete(id));
    this.#sending.set(id, sending);
    return sending;
  }

  async #send(id: string, key: string): Promise<void> {
    const archive = await this.#archives.get(key);
    if (!archive) throw new SandboxFault("The project's files are no longer stored. Add it again.");
    await this.#backend.addLayer(id, archive.body);
  }
}

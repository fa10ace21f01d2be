import { setTimeout as sleep } from "node:timers/promises";
import { Files } from "@cloudflare/sandbox";
import { type Answer, unwrap } from "./answer.ts";
import { type ContainerJob, JOB_PROGRAM } from "./container-job.ts";
import {
  ALREADY_INSTALLED,
  type Backend,
  type Command,
  type CommandResult,
  SandboxFault,
} from "./contract.ts";

/** The platform's own stop, for a container whose keeper has gone silent. */
const IDLE_MS = 12 * 60_000;
/** For starting the container and laying out a workspace, on top of a command's own time. */
const GRACE_MS = 6 * 60_000;
const START = { withinMs: 120_000, pollMs: 300 };

/**
 * A Cloudflare container, in which each run has a jail of its own. Only a container that runs
 * nothing but downloads has the internet, and what it fetches reaches the others through R2.
 */
export class ContainerBackend implements Backend {
  readonly #container: Container;
  readonly #bucket: R2Bucket;
  readonly #files: Files;
  readonly #image: string;
  #isReady = false;

  constructor(container: Container, bucket: R2Bucket) {
    this.#container = container;
    this.#bucket = bucket;
    this.#files = new Files(container);
    this.#image = container.images.sandbox ?? "";
  }

  async start(options: { enableInternet: boolean }): Promise<void> {
    if (!this.#container.running) {
      this.#container.start({ image: this.#image, instance: "standard-2", ...options });
      this.#isReady = false;
    }
    // The platform forgets this when the object restarts.
    await this.#container.setInactivityTimeout(IDLE_MS);
    if (!this.#isReady) await this.#awaitReadiness();
  }

  /** `start` returns at once and `running` is true from then, but `exec` fails until the machine is up. */
  async #awaitReadiness(): Promise<void> {
    for (const deadline = Date.now() + START.withinMs; !this.#isReady; ) {
      try {
        await (await this.#container.exec(["true"], {})).output();
        this.#isReady = true;
      } catch (error) {
        if (!this.#container.running || Date.now() > deadline) {
          throw new SandboxFault(`The container did not start (${String(error)}). Try again.`);
        }
        await sleep(START.pollMs);
      }
    }
  }

  run(command: Command, signal?: AbortSignal): Promise<CommandResult> {
    if (command.installs !== undefined) return this.#install(command.installs, command, signal);
    return this.#carryOut({ type: "run", command }, signal);
  }

  missingLayers(ids: string[]): Promise<string[]> {
    return this.#carryOut({ type: "missingLayers", ids });
  }

  addLayer(id: string, content: ReadableStream<Uint8Array>): Promise<void> {
    return this.#withArchive(async (archive) => {
      await this.#files.writeFile(archive, content);
      await this.#carryOut({ type: "addLayer", id, archive });
    });
  }

  async #install(id: string, command: Command, signal?: AbortSignal): Promise<CommandResult> {
    const customMetadata = { image: this.#image };
    const stored = await this.#bucket.head(id);
    if (stored?.customMetadata?.image === this.#image) return ALREADY_INSTALLED;

    return this.#withArchive(async (archive) => {
      // Under a new id, since a layer that the container kept would leave no archive to store.
      const job: ContainerJob = {
        type: "run",
        command: { ...command, installs: archive },
        archive,
      };
      const result = await this.#carryOut<CommandResult>(job, signal);
      if (result.exitCode !== 0) return result;
      const { size } = await this.#files.stat(archive);
      const { body } = await this.#files.readFile(archive);
      const sized = body?.pipeThrough(new FixedLengthStream(size)) ?? null;
      await this.#bucket.put(id, sized, { customMetadata });
      return result;
    });
  }

  async #withArchive<T>(work: (path: string) => Promise<T>): Promise<T> {
    const path = `/tmp/${crypto.randomUUID()}.tar.gz`;
    try {
      return await work(path);
    } finally {
      await this.#files.remove(path, { force: true });
    }
  }

  #carryOut<T>(job: ContainerJob, signal?: AbortSignal): Promise<T> {
    const timeoutMs = GRACE_MS + (job.type === "run" ? job.command.limits.timeoutMs : 0);
    return unwrap(async () => {
      const argv = ["timeout", String(Math.ceil(timeoutMs / 1000)), JOB_PROGRAM];
      const stdin = new Blob([JSON.stringify(job)]).stream();
      const running = await this.#container.exec(argv, { stdin, signal });
      // Safe to buffer: the job caps all that it reports.
      const { exitCode, stdout, stderr } = await running.output();
      const decoder = new TextDecoder();
      if (exitCode === 0) return JSON.parse(decoder.decode(stdout)) as Answer<T>;
      const cause = `exit status ${exitCode}: ${decoder.decode(stderr).slice(-500)}`;
      throw new SandboxFault(`The container failed (${cause}). Try again.`);
    });
  }
}

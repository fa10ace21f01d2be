import { spawn } from "node:child_process";
import { once } from "node:events";
import { registerHooks } from "node:module";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { arrayBuffer } from "node:stream/consumers";
import { JOB_PROGRAM } from "../../../src/sandbox/container-job.ts";

const SHIM = "/usr/local/bin/sandbox-shim";

/** Supplies the two parts of workerd that @cloudflare/sandbox and the backend name. */
export function standInForWorkerd(): void {
  const url = "data:text/javascript,export class WorkerEntrypoint {}";
  registerHooks({
    resolve: (specifier, context, next) =>
      specifier === "cloudflare:workers" ? { url, shortCircuit: true } : next(specifier, context),
  });
  class FixedLengthStream extends TransformStream<Uint8Array, Uint8Array> {
    constructor(length: bigint) {
      let left = Number(length);
      super({
        transform(chunk, stream) {
          left -= chunk.length;
          stream.enqueue(chunk);
        },
        flush(stream) {
          if (left !== 0) stream.error(new TypeError("The stream's length is not as promised."));
        },
      });
    }
  }
  Object.assign(globalThis, { FixedLengthStream });
}

/** `ctx.container` over local processes: no shell, only PATH inherited, nothing before `start`. */
export class ContainerStandIn {
  running = false;
  images = { sandbox: "image-1" };
  #tries = 0;
  readonly #programs: Record<string, string[]>;

  constructor(disk: string) {
    const runJob = join(import.meta.dirname, "../../../src/local/sandbox/run-job.ts");
    this.#programs = {
      [JOB_PROGRAM]: [
        "env",
        `NODE_COMPILE_CACHE=${process.env.NODE_COMPILE_CACHE}`,
        process.execPath,
        runJob,
        disk,
      ],
      [SHIM]: ["python3", "-S", join(import.meta.dirname, "shim-stand-in.py")],
    };
  }

  start(): void {
    if (this.running) throw new Error("The container is already running.");
    this.running = true;
  }

  async setInactivityTimeout(): Promise<void> {}

  async exec(argv: string[], options: { stdin?: ReadableStream | "pipe"; signal?: AbortSignal }) {
    if (!this.running) throw new Error("The container is not running.");
    if (this.#tries++ < 2) throw new Error("The container is still starting.");
    const [program = "", ...args] = argv.flatMap((word) => this.#programs[word] ?? word);
    const child = spawn(program, args, { env: { PATH: process.env.PATH } });
    options.signal?.addEventListener("abort", () => child.kill());
    const exitCode = once(child, "close").then(([code]) => code ?? 137);
    await once(child, "spawn");
    const stdin = Writable.toWeb(child.stdin);
    if (options.stdin instanceof ReadableStream) options.stdin.pipeTo(stdin).catch(() => {});
    const [stdout, stderr] = [Readable.toWeb(child.stdout), Readable.toWeb(child.stderr)];
    return {
      stdin: options.stdin === "pipe" ? stdin : null,
      stdout,
      stderr,
      exitCode,
      kill: (signal: number) => child.kill(signal),
      async output() {
        const [out, error] = await Promise.all([arrayBuffer(stdout), arrayBuffer(stderr)]);
        return { stdout: out, stderr: error, exitCode: await exitCode };
      },
    };
  }
}

/** R2 in memory. */
export class BucketStandIn {
  readonly #objects = new Map<string, { blob: Blob; customMetadata?: object }>();

  async put(key: string, body: BodyInit, options: { customMetadata?: object } = {}): Promise<void> {
    this.#objects.set(key, { blob: await new Response(body).blob(), ...options });
  }

  async head(key: string) {
    return this.#objects.get(key) ?? null;
  }

  async get(key: string) {
    const found = this.#objects.get(key);
    return found ? { body: found.blob.stream() } : null;
  }
}

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WORKER_VARIABLES } from "../../src/config/variables.ts";
import { type ScriptedModel, startScriptedModel } from "./scripted-model.ts";

const CHECKOUT = join(import.meta.dirname, "../..");

export interface ServerOptions {
  /** A scripted model, or a value for `JURY_MODEL`. The default is `none`. */
  model?: ScriptedModel | string;
  env?: Record<string, string>;
  /** The default is a new folder, which `close` removes. */
  data?: string;
  port?: number;
  /** More options for the launcher. */
  args?: string[];
  /** A command that runs the launcher, which is given as its last arguments. */
  within?: string[];
  /** A built checkout to run in place of this one. */
  checkout?: string;
}

export interface TestServer {
  url: string;
  data: string;
  process: ChildProcess;
  /** All that the launcher and the Worker have printed. */
  output(): string;
  fetch(path: string, init?: RequestInit): Promise<Response>;
  /** Sends JSON. */
  post(path: string, body?: unknown): Promise<Response>;
  /** Gives the JSON of a GET, or of a POST if there is a body. Throws on an error's status. */
  json<Answer>(path: string, body?: unknown): Promise<Answer>;
  /** The same, signed in with a key. */
  as(key: string): Pick<TestServer, "json">;
  /** Kills every process at once, as a power cut would. */
  kill(): Promise<void>;
  /** Kills them, and starts again on the same port and data. */
  restart(): Promise<void>;
  close(): Promise<void>;
}

interface Launched {
  url: string;
  child: ChildProcess;
  output(): string;
}

/** The developer's own keys and models never reach a test's server. */
function environment({ model = "none", env }: ServerOptions, ollamaUrl: string): NodeJS.ProcessEnv {
  const inherited = { ...process.env };
  for (const name of WORKER_VARIABLES) delete inherited[name];
  const chosen = typeof model === "string" ? { JURY_MODEL: model } : model.env;
  return { ...inherited, OLLAMA_HOST: ollamaUrl, ...chosen, ...env };
}

function spawnLauncher(
  [command = "", ...args]: string[],
  port: number,
  env: NodeJS.ProcessEnv,
): Promise<Launched> {
  const child = spawn(command, [...args, "--port", String(port)], {
    env,
    detached: true,
    // The launcher stops when the channel closes, so a test that dies leaves no server.
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  let output = "";
  return new Promise((resolve, reject) => {
    const read = (chunk: Buffer): void => {
      output += chunk.toString();
      if (process.env.SERVER_LOG) process.stderr.write(chunk);
      const url = /ready at (\S+)\n/.exec(output)?.[1];
      if (url) resolve({ url, child, output: () => output });
    };
    child.stdout?.on("data", read);
    child.stderr?.on("data", read);
    child.on("close", (code) => reject(new Error(`The launcher exited with ${code}:\n${output}`)));
  });
}

async function stop(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (!child.pid || child.exitCode !== null || child.signalCode !== null) return;
  process.kill(signal === "SIGKILL" ? -child.pid : child.pid, signal);
  await once(child, "exit");
}

function jsonClient(url: string, headers: Record<string, string>): TestServer["json"] {
  return async <Answer>(path: string, body?: unknown) => {
    const sent = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(url + path, { ...sent, headers });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return (await response.json()) as Answer;
  };
}

/** Starts the built product as `npm start` does, on a free port. */
export async function startServer(options: ServerOptions = {}): Promise<TestServer> {
  const data = options.data ?? mkdtempSync(join(tmpdir(), "code-jury-test-"));
  // It answers 404 to Ollama's routes, which keeps tests away from a real one on this machine.
  const noOllama = await startScriptedModel({});
  const env = environment(options, new URL(noOllama.url).origin);

  async function cleanUp(): Promise<void> {
    await noOllama.close();
    if (!options.data) rmSync(data, { recursive: true, force: true, maxRetries: 3 });
  }

  const launcher = join(options.checkout ?? CHECKOUT, "src/local/start.ts");
  const args = [
    ...(options.within ?? []),
    process.execPath,
    launcher,
    "--data",
    data,
    ...(options.args ?? []),
  ];
  let launched = await spawnLauncher(args, options.port ?? 0, env).catch(async (error: unknown) => {
    await cleanUp();
    throw error;
  });
  const { url } = launched;

  return {
    url,
    data,
    get process() {
      return launched.child;
    },
    output: () => launched.output(),
    fetch: (path, init) => fetch(url + path, init),
    post: (path, body = {}) =>
      fetch(url + path, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      }),
    json: jsonClient(url, {}),
    as: (key) => ({ json: jsonClient(url, { authorization: `Bearer ${key}` }) }),
    kill: () => stop(launched.child, "SIGKILL"),
    async restart() {
      await stop(launched.child, "SIGKILL");
      launched = await spawnLauncher(args, Number(new URL(url).port), env);
    },
    async close() {
      await stop(launched.child, "SIGTERM");
      await cleanUp();
    },
  };
}

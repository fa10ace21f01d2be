import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Api } from "../client/api.ts";
import { networkRemedy } from "../config/outside.ts";
import { Refusal } from "../core/refusal.ts";
import { followNetworkSettings, whyUnreached } from "../local/network.ts";
import { DEFAULT_DATA, DEFAULT_PORT } from "../local/options.ts";
import { findServer, hasServer, joinClients, type Notice } from "../local/presence.ts";
import { say } from "./screen.ts";

const START_WAIT_MS = 120_000;
const MOST_ATTEMPTS = 6;

/** The options that every command takes. */
export interface Globals {
  data: string;
  model?: string;
  url?: string;
  key?: string;
  json?: boolean;
  quiet?: boolean;
}

export function headersFor({ key = "" }: Globals): Record<string, string> {
  if (/[^!-~]/.test(key.trim())) {
    throw new Refusal("bad_key", "A key is one word of plain letters and digits. Copy it again.");
  }
  return key.trim() ? { authorization: `Bearer ${key.trim()}` } : {};
}

/** Undefined for an answer that trying again would not change. */
function secondsToWait(answer: Response | Error, attempt: number): number | undefined {
  if (attempt >= MOST_ATTEMPTS) return undefined;
  if (answer instanceof Error || [502, 503, 504].includes(answer.status)) return attempt;
  const asked = Number(answer.headers.get("retry-after") ?? Number.NaN);
  return answer.status === 429 && asked <= 60 ? asked : undefined;
}

function apiAt(url: string, flags: Globals): Api {
  let hasAnswered = false;
  return new Api(url, async (request) => {
    const { signal, method, headers } = request;
    for (const [name, value] of Object.entries(headersFor(flags))) headers.set(name, value);
    for (let attempt = 1; ; attempt++) {
      const answer = await fetch(request).catch((error: Error) => error);
      signal.throwIfAborted();
      // A long case outlasts a dropped connection. A wrong address is told at once.
      const seconds = hasAnswered && method === "GET" ? secondsToWait(answer, attempt) : undefined;
      if (seconds !== undefined) {
        await sleep(seconds * 1000, undefined, { signal });
        continue;
      }
      hasAnswered = true;
      if (answer instanceof Response) return answer;
      const reason = whyUnreached(answer);
      const remedy = networkRemedy(reason) ?? "Check the address, and that its server is running.";
      throw new Refusal("unreachable", `Cannot reach ${url} (${reason}). ${remedy}`);
    }
  });
}

/** The usual port for the usual folder, so that a printed link works again under `jury serve`. */
async function portFor(data: string): Promise<number> {
  if (data !== DEFAULT_DATA) return 0;
  const probe = createServer().listen(DEFAULT_PORT, "127.0.0.1");
  try {
    await once(probe, "listening");
    await once(probe.close(), "close");
    return DEFAULT_PORT;
  } catch {
    return 0;
  }
}

async function startServer({ data, model }: Globals, logPath: string): Promise<ChildProcess> {
  const flags = ["--until-idle", "--data", data, "--port", String(await portFor(data))];
  if (model) flags.push("--model", model);
  const log = openSync(logPath, "w", 0o600);
  // It is detached since another client may outlast this one.
  const child = spawn(process.execPath, [...process.argv.slice(1, 2), "serve", ...flags], {
    detached: true,
    stdio: ["ignore", log, log],
  });
  closeSync(log);
  child.unref();
  return child;
}

async function localServer(flags: Globals): Promise<Notice> {
  const { data } = flags;
  const logPath = join(data, "server.log");
  try {
    joinClients(data);
  } catch (error) {
    const message = `Cannot keep data in ${data} (${(error as Error).message}).`;
    throw new Refusal("no_data_folder", `${message} Choose another folder with --data.`);
  }
  let child: ChildProcess | undefined;
  for (const deadline = Date.now() + START_WAIT_MS; Date.now() < deadline; await sleep(50)) {
    const found = findServer(data);
    if (found) return found;
    // Ours is starting, or another command's that won the race.
    if (hasServer(data)) continue;
    child ??= await startServer(flags, logPath);
    if (child.exitCode !== null || child.signalCode !== null) {
      const output = readFileSync(logPath, "utf8").trim().slice(-2000);
      throw new Refusal("no_server", `The server could not start.\n${output}`);
    }
  }
  const remedy = `Read ${logPath}, give its address with --url, or choose another folder with --data.`;
  throw new Refusal("no_server", `The server that uses ${data} does not answer. ${remedy}`);
}

/** Uses the server at `--url`, or the data folder's, which it starts if need be. */
export async function connect(flags: Globals, { needsModel = false } = {}): Promise<Api> {
  if (flags.url) {
    if (needsModel && flags.model) {
      const message = "The server at --url chooses its own model. Leave out --model.";
      throw new Refusal("other_model", message);
    }
    await followNetworkSettings();
    return apiAt(flags.url, flags);
  }
  const { url, model } = await localServer(flags);
  const wanted = flags.model ?? process.env.JURY_MODEL;
  if (needsModel && wanted && wanted !== model) {
    const cause = `The server at ${url} is already running with the model ${model}, not ${wanted}.`;
    const remedy = "Stop it, or give this command its own folder with --data.";
    if (flags.model) throw new Refusal("other_model", `${cause} ${remedy}`);
    say(cause, "yellow");
  }
  return apiAt(url, flags);
}

/** The server ends with its last command, and its links with it. */
export function isTemporary(flags: Globals): boolean {
  return !flags.url && findServer(flags.data)?.untilIdle === true;
}

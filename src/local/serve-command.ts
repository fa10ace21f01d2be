import { resolve } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import envPaths from "env-paths";
import { LaunchError } from "./launch-error.ts";
import { type LaunchOptions, launch, type RunningWorker } from "./launcher.ts";
import { openTerminal } from "./terminal.ts";

export const DEFAULT_DATA = envPaths("code-jury", { suffix: "" }).data;
const DEFAULT_PORT = 8787;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const GRACE_MS = 5000;

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

function parseFolder(text: string): string {
  if (text === "") throw new InvalidArgumentError("Name a folder.");
  return resolve(text);
}

function closeOnStop(server: RunningWorker): void {
  let stopping = false;
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    // A model in the middle of a long prompt cannot be interrupted, and holds up an ordinary exit.
    setTimeout(() => process.kill(process.pid, "SIGKILL"), GRACE_MS);
    void server.close().finally(() => process.exit(0));
  };
  for (const signal of STOP_SIGNALS) {
    // Miniflare's own listeners exit at once, which would leave the hosts unclosed.
    process.removeAllListeners(signal);
    process.on(signal, stop);
  }
  process.on("disconnect", stop);
  if (process.connected === false) stop();
}

/** `jury serve`, `npm start` and `npm run dev`, which differ only in how the Worker is run. */
export function serveCommand(
  name: string,
  startWorker: LaunchOptions["startWorker"],
  defaultData = DEFAULT_DATA,
): Command {
  const command = new Command(name)
    .description("Serve Code Jury on this machine")
    .option("--port <number>", "port on 127.0.0.1, or 0 for any", parsePort, DEFAULT_PORT)
    .option("--data <folder>", "where cases are kept", parseFolder, defaultData)
    .option("--model <provider:model>", "in place of JURY_MODEL (default: embedded)");

  return command.action(async (flags: Pick<LaunchOptions, "port" | "data" | "model">) => {
    const { log, onProgress } = openTerminal(process.stdout);
    try {
      const server = await launch({ ...flags, startWorker, log, onProgress });
      closeOnStop(server);
      log(`Code Jury is ready at ${server.url}`);
      log(`Cases are kept in ${flags.data}. Press Ctrl-C to stop.`);
    } catch (error) {
      if (error instanceof LaunchError) command.error(error.message);
      throw error;
    }
  });
}

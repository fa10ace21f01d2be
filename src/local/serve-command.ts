import { Command, InvalidArgumentError, Option } from "commander";
import { LaunchError } from "./launch-error.ts";
import type { LaunchOptions, RunningWorker } from "./launcher.ts";
import { DEFAULT_PORT, dataOption, modelOption, notEmpty } from "./options.ts";
import { findServer, joinClients, lastClientLeft } from "./presence.ts";
import { openTerminal } from "./terminal.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const GRACE_MS = 5000;

type Flags = Omit<LaunchOptions, "startWorker" | "log" | "onProgress">;

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

function closeOnStop(server: RunningWorker, { untilIdle, data }: Flags): void {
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
  if (untilIdle) void lastClientLeft(data).then(stop, stop);
}

/** A server that a command started is kept going, unless the flags ask for a different one. */
function keepExisting(command: Command, flags: Flags): RunningWorker | undefined {
  const isPlain = command.getOptionValueSource("port") === "default" && !flags.host;
  if (!isPlain || flags.untilIdle || !findServer(flags.data)?.untilIdle) return undefined;
  joinClients(flags.data);
  const found = findServer(flags.data);
  const model = flags.model ?? process.env.JURY_MODEL;
  if (!found || (model && model !== found.model)) return undefined;
  const alive = setInterval(() => findServer(flags.data) ?? process.exit(1), 1000);
  return { url: found.url, close: () => Promise.resolve(clearInterval(alive)) };
}

/** `jury serve`, `npm start` and `npm run dev`, which differ only in how the Worker is run. */
export function serveCommand(
  name: string,
  startWorker: LaunchOptions["startWorker"],
  defaultData?: string,
): Command {
  const command = new Command(name)
    .description("Serve the page, the API and MCP")
    .option("--port <number>", "the port, or 0 for any", parsePort, DEFAULT_PORT)
    .addOption(dataOption(defaultData))
    .addOption(modelOption())
    .option("--host <address>", "serve a team at this address; everyone signs in", notEmpty)
    .option("--public-url <url>", "with --host, the address of your proxy")
    .option("--new-key", "with --host, replace the operator's key")
    .addOption(new Option("--until-idle", "stop when the last command has left").hideHelp());

  return command.action(async () => {
    const flags = command.optsWithGlobals<Flags>();
    if (!flags.host && (flags.newKey || flags.publicUrl)) {
      command.error("--new-key and --public-url are for a team's server. Add --host.");
    }
    const { log, onProgress } = openTerminal(process.stdout);
    try {
      // The other commands start sooner without it.
      const { launch } = await import("./launcher.ts");
      const server =
        keepExisting(command, flags) ?? (await launch({ ...flags, startWorker, log, onProgress }));
      closeOnStop(server, flags);
      log(`Code Jury is ready at ${server.url}`);
      if (flags.host) log(`It listens on ${flags.host}, and everyone signs in with a key.`);
      log(`Cases are kept in ${flags.data}. Press Ctrl-C to stop.`);
    } catch (error) {
      if (error instanceof LaunchError) command.error(error.message);
      throw error;
    }
  });
}

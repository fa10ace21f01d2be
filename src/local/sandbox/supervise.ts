import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { type Command, type CommandResult, SandboxFault } from "../../sandbox/contract.ts";
import { BytecodeCache } from "./bytecode.ts";
import { inPlace, type Jail, jailed, type Mount, SYSTEM_PATH } from "./jail.ts";
import type { RegistrySettings } from "./registry-settings.ts";

const DEFAULT_DISK_MB = 512;
/** For laying out the workspace and packing it, which the command's own time leaves out. */
const GRACE_MS = 300_000;
const SUPERVISOR = "/opt/jury/supervisor";
export const SUPERVISOR_SOURCE = `${import.meta.dirname}/supervisor`;
/** Python's arguments, which the supervisor's folder follows. */
export const SUPERVISING = [
  "-BISc",
  "import sys; sys.path[:0] = sys.argv[1:]; import main; main.main()",
];
const OWN_FILES: Mount[] = [
  { source: SUPERVISOR_SOURCE, target: SUPERVISOR },
  ...["passwd", "hosts"].map((name) => ({
    source: `${import.meta.dirname}/etc/${name}`,
    target: `/etc/${name}`,
  })),
];
const bytecode = new BytecodeCache();
const BASE_ENV = { PATH: SYSTEM_PATH, HOME: "/tmp", LANG: "C.UTF-8", TZ: "UTC" };

/** What an install step has that no other run does. */
export interface Install {
  /** Only for a download, which has the network too. */
  registry?: RegistrySettings;
  /** The open file that takes the packed workspace. */
  archiveFd: number;
}

export interface CommandRun {
  command: Command;
  layerFolders: string[];
  install?: Install;
  signal: AbortSignal;
}

/** A jail whose supervisor waits for its one command. */
export function startJail(
  jail: Jail,
  layerFolders: string[],
  install?: Install,
  own: Mount[] = [],
  isAttended = false,
): ChildProcess {
  const argv = jailed(jail, {
    argv: ["python3", ...SUPERVISING, SUPERVISOR],
    mounts: [
      ...OWN_FILES,
      ...own,
      ...copiedLayers(jail, layerFolders),
      ...inPlace(install?.registry?.paths ?? []),
    ],
    overlays: jail.canOverlay ? layerFolders : [],
    network: isAttended || install?.registry !== undefined,
  });
  if (isAttended) return start(argv, ["pipe", "pipe"]);
  return start(argv, install ? [install.archiveFd] : []);
}

export function copiedLayers(jail: Jail, layerFolders: string[]): Mount[] {
  if (jail.canOverlay) return [];
  return layerFolders.map((source, index) => ({ source, target: `/layers/${index}` }));
}

/** Runs a command in a jail of its own, which may have been started for it beforehand. */
export function supervise(
  jail: Jail,
  run: CommandRun,
  started = startJail(jail, run.layerFolders, run.install),
): Promise<CommandResult> {
  const layersToCopy = copiedLayers(jail, run.layerFolders).map((mount) => mount.target);
  return instruct(started, run, { layersToCopy });
}

/** What a supervisor is told besides the command. */
export interface Orders {
  layersToCopy: string[];
  bytecode?: Record<string, string | null>;
  /** With no jail: the folder that holds `workspace` and `tmp`. */
  folder?: string;
  /** The only programs that may start, each with the command line that takes its place. */
  standIns?: Record<string, string[]>;
  /** What a stand-in needs on top of any limit on memory. */
  spareMb?: number;
  /** In a jail with the network: the TCP ports that cannot be reached. */
  closedPorts?: number[];
}

export function requestFor(command: Command, install?: Install): Command {
  return {
    ...command,
    env: { ...BASE_ENV, ...install?.registry?.env, ...command.env },
    limits: { ...command.limits, diskMb: command.limits.diskMb ?? DEFAULT_DISK_MB },
  };
}

type Supervised = CommandResult & { compiled?: Record<string, string> };

/** Gives a waiting supervisor its command. */
export async function instruct(
  supervisor: ChildProcess,
  run: CommandRun,
  orders: Orders,
): Promise<CommandResult> {
  const { command, install } = run;
  const request = JSON.stringify({
    ...requestFor(command, install),
    bytecode: bytecode.known(command),
    ...orders,
  });
  const deadline = AbortSignal.timeout(Math.ceil(command.limits.timeoutMs) + GRACE_MS);
  const output = await runToEnd(supervisor, {
    // The pipe stays open: the supervisor takes its closing as the order to stop.
    feed: (stdin) => stdin.write(`${request}\n`),
    signal: AbortSignal.any([run.signal, deadline]),
    // With no jail, only the supervisor can end the command's processes.
    patienceMs: orders.folder ? 5000 : 0,
  });
  const { compiled = {}, ...result } = JSON.parse(output) as Supervised;
  bytecode.keep(command, compiled);
  return result;
}

interface Wiring {
  feed(stdin: Writable): void;
  signal: AbortSignal;
  /** From closing the program's input to killing it. */
  patienceMs?: number;
}

export function start(
  [program = "", ...args]: string[],
  moreStreams: (number | "pipe")[] = [],
  cwd?: string,
): ChildProcess {
  return spawn(program, args, {
    cwd,
    env: { PATH: SYSTEM_PATH, LANG: BASE_ENV.LANG },
    stdio: ["pipe", "pipe", "pipe", ...moreStreams],
    detached: true,
  });
}

/** Gives what a jail's own program printed, once its processes are gone. */
export async function runToEnd(child: ChildProcess, wiring: Wiring): Promise<string> {
  const { signal } = wiring;
  const stopped = new SandboxFault("The sandbox was stopped before the run ended. Try again.");
  const [stdin, stdout, stderr] = child.stdio as unknown as [Writable, Readable, Readable];
  const stop = (): void => {
    stdin.destroy();
    setTimeout(() => child.kill("SIGKILL"), wiring.patienceMs).unref();
  };
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  try {
    // A jail that fails to start breaks the pipe, and its exit status says why.
    stdin.on("error", () => {});
    wiring.feed(stdin);
    const [output, complaint] = await Promise.all([
      text(stdout),
      text(stderr),
      once(child, "close"),
    ]);
    if (signal.aborted) throw stopped;
    if (child.exitCode === 0) return output;
    throw new SandboxFault(
      `The sandbox failed: ${complaint.trim().slice(-500) || "it was killed"}`,
    );
  } catch (error) {
    if (error instanceof SandboxFault) throw error;
    throw new SandboxFault(`The sandbox could not start: ${String(error)}`);
  } finally {
    signal.removeEventListener("abort", stop);
    stdin.destroy();
  }
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { type Command, type CommandResult, SandboxFault } from "../../sandbox/contract.ts";
import { inPlace, type Jail, jailed, type Mount, SYSTEM_PATH } from "./jail.ts";

const DEFAULT_DISK_MB = 512;
/** For laying out the workspace and packing it, which the command's own time leaves out. */
const GRACE_MS = 300_000;
const OWN_FILES: Mount[] = [
  { source: `${import.meta.dirname}/supervisor.py`, target: "/opt/jury/supervisor.py" },
  ...["passwd", "hosts"].map((name) => ({
    source: `${import.meta.dirname}/etc/${name}`,
    target: `/etc/${name}`,
  })),
];
const BASE_ENV = { PATH: SYSTEM_PATH, HOME: "/tmp", LANG: "C.UTF-8", TZ: "UTC" };

/** What an install step has that no other run does. */
export interface Install {
  env: Record<string, string>;
  /** Certificates, name resolution and local package folders. */
  paths: string[];
  /** The open file that takes the packed workspace. */
  archiveFd: number;
}

export interface Run {
  command: Command;
  layerFolders: string[];
  install?: Install;
  signal: AbortSignal;
}

/** Runs a command in a jail of its own, under supervisor.py. */
export async function supervise(jail: Jail, run: Run): Promise<CommandResult> {
  const { command, layerFolders, install } = run;
  const copied = (jail.canOverlay ? [] : layerFolders).map((source, index) => ({
    source,
    target: `/opt/jury/layers/${index}`,
  }));
  const argv = jailed(jail, {
    argv: ["python3", "-I", "-S", "/opt/jury/supervisor.py"],
    mounts: [...OWN_FILES, ...copied, ...inPlace(install?.paths ?? [])],
    overlays: jail.canOverlay ? layerFolders : [],
    network: install !== undefined,
  });
  const request = JSON.stringify({
    ...command,
    env: { ...BASE_ENV, ...install?.env, ...command.env },
    limits: { ...command.limits, diskMb: command.limits.diskMb ?? DEFAULT_DISK_MB },
    layersToCopy: copied.map((mount) => mount.target),
  });
  const deadline = AbortSignal.timeout(Math.ceil(command.limits.timeoutMs) + GRACE_MS);
  const output = await runToEnd(argv, {
    // The pipe stays open: the supervisor takes its closing as the order to stop.
    feed: (stdin) => stdin.write(`${request}\n`),
    signal: AbortSignal.any([run.signal, deadline]),
    extraFd: install?.archiveFd,
  });
  return JSON.parse(output) as CommandResult;
}

interface Wiring {
  feed(stdin: Writable): void;
  signal: AbortSignal;
  extraFd?: number;
}

/** Gives what a jail's own program printed, once its processes are gone. */
export async function runToEnd(argv: string[], wiring: Wiring): Promise<string> {
  const { signal, extraFd } = wiring;
  const stopped = new SandboxFault("The sandbox was stopped before the run ended. Try again.");
  if (signal.aborted) throw stopped;
  const [program = "", ...args] = argv;
  const child = spawn(program, args, {
    env: { PATH: SYSTEM_PATH, LANG: BASE_ENV.LANG },
    stdio: ["pipe", "pipe", "pipe", extraFd ?? "ignore"],
    detached: true,
  });
  const [stdin, stdout, stderr] = child.stdio as unknown as [Writable, Readable, Readable];
  const stop = (): void => {
    stdin.destroy();
    child.kill("SIGKILL");
  };
  signal.addEventListener("abort", stop);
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

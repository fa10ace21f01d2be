import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

const WINDOWS = process.platform === "win32";
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Ends the command with its message, if it has one, and no stack. */
export class SetupError extends Error {
  constructor(message, exitCode = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

export function findProgram(name) {
  const file = WINDOWS ? `${name}.exe` : name;
  return (process.env.PATH || "")
    .split(delimiter)
    .map((folder) => join(folder, file))
    .find((path) => existsSync(path));
}

export function putOnPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

function signalGroup(child, signal) {
  try {
    process.kill(WINDOWS ? child.pid : -child.pid, signal);
  } catch {
    // The group has already ended.
  }
}

/**
 * Runs a program in a process group of its own, so that whatever it leaves behind can be ended with
 * it. `failure` is what to say if it fails. Where that is left out, the program has said it itself.
 * `aside` keeps its output off stdout, which may be the `jury` command's result.
 */
export function run(program, args, { cwd = ROOT, env = {}, failure = "", aside = false } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      detached: !WINDOWS,
      shell: WINDOWS && program !== "node",
      // The launcher stops when this channel closes, which happens however this process dies.
      stdio: ["ignore", aside ? 2 : 1, 2, ...(program === "node" ? ["ipc"] : [])],
    });
    let stoppedBy;
    const forward = (signal) => {
      stoppedBy = signal;
      // The launcher ends its own children in order. Other programs may not.
      if (program === "node") child.kill(signal);
      else signalGroup(child, signal);
    };
    for (const signal of STOP_SIGNALS) process.on(signal, forward);

    child.on("error", (error) => reject(new SetupError(`${error.message}. ${failure}`)));
    child.on("exit", (code, killedBy) => {
      for (const signal of STOP_SIGNALS) process.off(signal, forward);
      signalGroup(child, "SIGKILL");
      if (stoppedBy) process.exit(code ?? 128 + constants.signals[stoppedBy]);
      if (code === 0) resolve();
      else if (killedBy) reject(new SetupError(`${program} was ended by ${killedBy}.`));
      else reject(new SetupError(failure, code));
    });
  });
}

/** Like `run`, for a step that has a fallback. */
export function succeeds(program, args, options) {
  return run(program, args, options).then(
    () => true,
    () => false,
  );
}

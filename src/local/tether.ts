import { type ChildProcess, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { basename } from "node:path";

/** The pipe closes however this process ends, and a line means that workerd ended first. */
const REAPER = 'read -r _ || kill -9 "$0"';

function tether(workerd: ChildProcess): void {
  const reaper = spawn("/bin/sh", ["-c", REAPER, String(workerd.pid)], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  const ignore = (): void => {};
  reaper.on("error", ignore).unref();
  reaper.stdin.on("error", ignore);
  workerd.once("exit", () => reaper.stdin.end("\n"));
}

function onChild(message: unknown): void {
  const child = (message as { process: ChildProcess }).process;
  child.once("spawn", () => {
    if (basename(child.spawnfile) === "workerd") tether(child);
  });
}

/**
 * Makes each workerd end with this process, even after SIGKILL. One that lived on would keep the
 * port, and write to a data folder whose lock has gone. Miniflare does not give out its child.
 */
export function tetherWorkerd(): void {
  subscribe("child_process", onChild);
}

import { readFileSync } from "node:fs";

export function killGroup(pid) {
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // It has already gone.
  }
}

/** A figure from Linux's /proc, or 0 where there is none. */
function processFigure(pid, file, pattern) {
  try {
    return Number(pattern.exec(readFileSync(`/proc/${pid}/${file}`, "utf8"))[1]);
  } catch {
    return 0;
  }
}

export function residentMb(pid) {
  return processFigure(pid, "status", /VmRSS:\s*(\d+)/) / 1024;
}

/** Leaves out time spent waiting for a core, so that a busy machine fails no right answer. */
export function startClock(pid) {
  const queuedMs = () => processFigure(pid, "schedstat", /^\d+ (\d+)/) / 1e6;
  const began = performance.now();
  const queuedBefore = queuedMs();
  return () => performance.now() - began - Math.max(0, queuedMs() - queuedBefore);
}

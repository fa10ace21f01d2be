import { cpus } from "node:os";

const SAMPLE_MS = 300;
/** A core counts as spare while other programs use less than this share of it. */
const TOLERATED = 0.35;

/**
 * Gives a function that says how many threads to run now. llama.cpp's threads spin while they wait
 * for each other, so one that shares its core with a sandbox or a browser slows them all many times.
 */
export function watchSpareCores(most: number): () => number {
  let last = sample();
  let threads = most;
  return () => {
    if (performance.now() - last.at < SAMPLE_MS) return threads;
    const now = sample();
    const usedByOthers = (now.othersMs - last.othersMs) / (now.at - last.at);
    last = now;
    const spare = Math.floor(now.cores - usedByOthers + TOLERATED);
    threads = now.cores === 0 ? most : Math.max(1, Math.min(most, spare));
    return threads;
  };
}

function sample(): { at: number; cores: number; othersMs: number } {
  const cores = cpus();
  const busyMs = cores.reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);
  const { user, system } = process.cpuUsage();
  return { at: performance.now(), cores: cores.length, othersMs: busyMs - (user + system) / 1000 };
}

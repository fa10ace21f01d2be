// Times each reader on long inputs of many shapes, and on ten times as much: `node bench/readers.ts [NAME…]`.
import { join } from "node:path";
import { runnerImport } from "vite";
import type * as Readers from "./readers/inputs.ts";

/** Ten times this is just under the limit on a message. */
const CHARACTERS = 19_000;
/** Below this, the ratio of two times says little. */
const NOTICED_MS = 100;

// The product takes in its languages at build time, which takes Vite.
const { READINGS } = (
  await runnerImport<typeof Readers>(join(import.meta.dirname, "readers/inputs.ts"))
).module;

function timed(read: (characters: number) => unknown, characters: number): number {
  const began = process.cpuUsage();
  read(characters);
  const { user, system } = process.cpuUsage(began);
  return Math.round((user + system) / 1000);
}

const names = process.argv.slice(2);
const rows = Object.entries(READINGS)
  .filter(([name]) => names.length === 0 || names.some((part) => name.includes(part)))
  .map(([name, read]) => {
    read(CHARACTERS / 10);
    const ms = timed(read, CHARACTERS);
    // One that is slow already would take minutes.
    const tenfoldMs = ms > 1000 ? Infinity : timed(read, CHARACTERS * 10);
    const isLinear = tenfoldMs < Math.max(NOTICED_MS, ms * 20);
    console.log(`${isLinear ? "  " : "! "}${name}: ${ms} ms, ${tenfoldMs} ms`);
    return { tenfoldMs, isLinear };
  });
const slowest = Math.max(...rows.map(({ tenfoldMs }) => tenfoldMs));
console.log(
  `${rows.filter(({ isLinear }) => isLinear).length} of ${rows.length} are linear. The slowest took ${slowest} ms.`,
);

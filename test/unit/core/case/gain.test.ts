import { expect, it } from "vitest";
import { gainsOf, meritOf } from "../../../../src/core/case/gain.ts";

const timed = (...ms: (number | null)[]) => ({ ms, kb: [null, null], lines: 5, nesting: 1 });
const runs = {
  original: timed(10, 40),
  copy: timed(9, 33),
  faster: timed(4, 16),
  fastest: timed(1, 2),
  asFast: timed(1, 2.4),
  givesOut: timed(1, null),
};
const measurement = { scale: "n", sizes: [100, 200], runs };

it("ranks only what beats the original by more than noise, and ties what is within it", () => {
  const merits = Object.keys(runs).map((id) => meritOf(measurement, "speed", id));
  expect(merits).toEqual([0, 0, 4, 6, 6, 0]);
});

it("gives gains at the largest size that both reach, and none for a goal with no figure", () => {
  expect(gainsOf(measurement, "speed", "faster")).toEqual([
    { unit: "ms", before: 40, after: 16, size: 200 },
    { unit: "lines", before: 5, after: 5 },
  ]);
  expect(gainsOf(measurement, "speed", "givesOut")[0]).toMatchObject({ size: 100 });
  expect(gainsOf(measurement, "memory", "faster")).toEqual([]);
});

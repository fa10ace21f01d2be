import type { SpecOf } from "../../core/record/check.ts";
import type { CheckContext } from "../context.ts";
import { coverageOfTests, type TracedCoverage } from "../project/coverage.ts";

/** Each run is a sandbox command. */
const FAILING_RUNS = 3;
const PASSING_RUNS = 3;
const TESTS_A_PASSING_RUN = 20;

/** By path and line, from 0 to 1. It has only the lines that a failing test ran. */
export type Suspicion = Map<string, Map<number, number>>;

function testsByLine(runs: TracedCoverage[][]): Suspicion {
  const counts: Suspicion = new Map();
  for (const { path, tests } of runs.flat()) {
    const lines = counts.get(path) ?? new Map<number, number>();
    for (const [line, count] of tests) lines.set(line, (lines.get(line) ?? 0) + count);
    counts.set(path, lines);
  }
  return counts;
}

/** Ochiai's measure: highest for a line that every failing test reaches and no passing test does. */
function ochiai(failing: TracedCoverage[][], passing: TracedCoverage[][]): Suspicion {
  const passes = testsByLine(passing);
  const suspicion = testsByLine(failing);
  for (const [path, lines] of suspicion) {
    for (const [line, fails] of lines) {
      const all = fails + (passes.get(path)?.get(line) ?? 0);
      lines.set(line, fails / Math.sqrt(failing.length * all));
    }
  }
  return suspicion;
}

function sharedPrefix(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The nearest neighbours of a failing test run most of its lines, which leaves the telling ones. */
function passingGroups({ failing, passing }: SpecOf<"locate">): string[][] {
  const first = failing[0] ?? "";
  const nearest = passing
    .toSorted((a, b) => sharedPrefix(b, first) - sharedPrefix(a, first))
    .slice(0, PASSING_RUNS * TESTS_A_PASSING_RUN);
  return [...Map.groupBy(nearest, (_, index) => index % PASSING_RUNS).values()];
}

/** Empty where there is no failing test, or its coverage cannot be had. */
export async function measureSuspicion(
  spec: SpecOf<"locate">,
  context: CheckContext,
): Promise<Suspicion> {
  const measure = async (groups: string[][]): Promise<TracedCoverage[][]> => {
    const runs = groups.map((names) => coverageOfTests(spec.workspace, names, context));
    return (await Promise.all(runs)).filter((run) => run.length > 0);
  };
  const step = Math.ceil(spec.failing.length / FAILING_RUNS);
  const spread = spec.failing.filter((_, index) => index % step === 0);
  const failing = await measure(spread.map((name) => [name]));
  return failing.length > 0 ? ochiai(failing, await measure(passingGroups(spec))) : new Map();
}

import type { Requirements, TaskResult } from "../../core/api/tasks.ts";
import type { Coverage, Evidence } from "../../core/record/evidence.ts";

/** The evidence in the terms of a `solution_validation` task. */
export function taskResult(evidence: Evidence, wanted: Requirements): TaskResult {
  // A task numbers its tests from 0, and an object gives such keys in order.
  const tests = Object.values(evidence.cells).map(({ key: _key, ...cell }) => cell);
  const timeMs = tests.reduce((sum, test) => sum + test.ms, 0);
  const { peakMemoryMb, coverage } = evidence;
  const coveragePercent = percentCovered(coverage);

  const measures = [
    { name: "maxTimeMs", measured: timeMs },
    { name: "maxMemoryMb", measured: peakMemoryMb },
    { name: "minCoveragePercent", measured: coveragePercent },
  ] as const;
  const requirements = measures.flatMap(({ name, measured }) => {
    const limit = wanted[name];
    if (limit === undefined) return [];
    if (measured === null) return { name, limit, measured, met: false };
    const met = name === "minCoveragePercent" ? measured >= limit : measured <= limit;
    return { name, limit, measured, met };
  });

  const allPass = tests.length > 0 && tests.every((test) => test.status === "pass");
  const valid = allPass && requirements.every((requirement) => requirement.met);
  return { valid, tests, requirements, timeMs, peakMemoryMb, coveragePercent, coverage };
}

function percentCovered(coverage: Coverage[]): number | null {
  const covered = coverage.reduce((sum, file) => sum + file.covered.length, 0);
  const uncovered = coverage.reduce((sum, file) => sum + file.uncovered.length, 0);
  return covered + uncovered === 0 ? null : (100 * covered) / (covered + uncovered);
}

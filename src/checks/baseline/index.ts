import type { SuiteRun } from "../../core/record/evidence.ts";
import type { CheckType } from "../check-type.ts";
import { isSteady } from "../project/results.ts";
import { takeBaseline } from "./baseline.ts";

/** What do the project's tests give on the untouched code? */
export const baselineCheck: CheckType<"baseline"> = {
  run: takeBaseline,
  agent: () => "AGENT_TESTING",
  cache: { isRepeatable: ({ suite }) => isSteady(suite) },
  task: { result: ({ suite }) => ({ passed: hasPassed(suite), ...suite }) },
};

/** A suite that ran no test has not passed, and nor has one with a flaky test. */
function hasPassed({ results }: SuiteRun): boolean {
  const ran = results.filter(({ status }) => status !== "skipped");
  return ran.length > 0 && ran.every(({ status }) => status === "pass");
}

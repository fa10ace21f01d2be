import type { SuiteRun } from "../../core/record/evidence.ts";
import type { CheckType } from "../check-type.ts";
import { isSteady } from "../project/results.ts";
import { takeBaseline } from "./baseline.ts";
import { baselineIdentity } from "./identity.ts";

/** What do the project's tests give on the untouched code? */
export const baselineCheck: CheckType<"baseline"> = {
  run: takeBaseline,
  agent: () => "AGENT_TESTING",
  cache: {
    isRepeatable: ({ suite }) => suite.isTooLong ?? isSteady(suite),
    identity: baselineIdentity,
  },
  task: { result: ({ suite }) => ({ passed: hasPassed(suite), ...suite }) },
};

/** A suite that ran no test has not passed, and nor has one with a flaky test. */
function hasPassed({ results, stopped }: SuiteRun): boolean {
  const ran = results.filter(({ status }) => status !== "skipped");
  return !stopped && ran.length > 0 && ran.every(({ status }) => status === "pass");
}

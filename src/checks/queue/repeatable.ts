import type { CheckResult } from "../../core/record/check.ts";
import type { SuiteRun } from "../../core/record/evidence.ts";

/** Whether another run should give the same result: no fault, no time-out and nothing flaky. */
export function isRepeatable(result: CheckResult): boolean {
  switch (result.type) {
    case "validate": {
      const { cells, suite } = result.evidence;
      const unsteady = Object.values(cells).some(
        ({ status, rate }) => status === "fault" || status === "timeout" || rate !== undefined,
      );
      return !unsteady && (suite === undefined || isSteady(suite));
    }
    case "search":
      return Object.values(result.probes).every((probes) => !probes.includes("!timeout"));
    case "baseline":
      return isSteady(result.suite);
    case "locate":
      return true;
    case "compare":
    case "reach":
    case "measure":
    case "assess":
    case "reproduce":
    case "unavailable":
    case "fault":
      return false;
  }
}

/** A bare exit status does not tell a failure from a time-out, so only its success is trusted. */
function isSteady({ basis, results }: SuiteRun): boolean {
  if (basis === "exit-status") return results.every(({ status }) => status === "pass");
  return results.every(({ status }) => status !== "flaky" && status !== "missing");
}

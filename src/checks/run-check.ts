import type { CheckResult, CheckSpec } from "../core/record/check.ts";
import { checkType } from "./check-types.ts";
import type { CheckContext } from "./context.ts";
import { Unavailable } from "./run/prepared-workspace.ts";

/** Runs any check. A `SandboxFault` is thrown on, for the caller to try again. */
export async function runCheck(spec: CheckSpec, context: CheckContext): Promise<CheckResult> {
  try {
    return await checkType(spec.type).run(spec, context);
  } catch (error) {
    if (error instanceof Unavailable) return error.result;
    throw error;
  }
}

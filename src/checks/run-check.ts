import type { CheckResult, CheckSpec } from "../core/record/check.ts";
import { Unavailable } from "./batch/site.ts";
import type { CheckContext } from "./context.ts";
import { takeBaseline } from "./project/baseline.ts";
import { validate } from "./validate.ts";

/** Runs any check. A `SandboxFault` is thrown on, for the caller to try again. */
export async function runCheck(spec: CheckSpec, context: CheckContext): Promise<CheckResult> {
  try {
    return await dispatch(spec, context);
  } catch (error) {
    if (error instanceof Unavailable) return error.result;
    throw error;
  }
}

function dispatch(spec: CheckSpec, context: CheckContext): Promise<CheckResult> {
  if (spec.type === "validate") return validate(spec, context);
  if (spec.type === "baseline") return takeBaseline(spec, context);
  throw new Unavailable({
    code: "no_runner",
    message: `Checks of type ${spec.type} cannot be run.`,
    remedy: "Give tests to run.",
  });
}

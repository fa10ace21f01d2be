import type { CheckResult, CheckSpec } from "../core/record/check.ts";
import { Unavailable } from "./run/prepared-workspace.ts";
import type { CheckContext } from "./context.ts";
import { assess } from "./assess/assess.ts";
import { compare } from "./compare/compare.ts";
import { measure } from "./measure/measure.ts";
import { locate } from "./locate/locate.ts";
import { takeBaseline } from "./baseline/baseline.ts";
import { blockedByPackages } from "./project/blocked-by-packages.ts";
import { reach } from "./reach/reach.ts";
import { reproduce } from "./reproduce/reproduce.ts";
import { search } from "./search/search.ts";
import { validate } from "./validate/validate.ts";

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
  switch (spec.type) {
    case "validate":
      return validate(spec, context).catch((error: unknown) => blockedByPackages(spec, error));
    case "search":
      return search(spec, context);
    case "reproduce":
      return reproduce(spec, context);
    case "baseline":
      return takeBaseline(spec, context);
    case "locate":
      return locate(spec, context);
    case "compare":
      return compare(spec, context);
    case "reach":
      return reach(spec, context);
    case "measure":
      return measure(spec, context);
    case "assess":
      return assess(spec, context);
  }
}

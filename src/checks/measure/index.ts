import type { CheckType } from "../check-type.ts";
import { measure } from "./measure.ts";

/** How fast, small or simple is each proposal, beside the original? */
export const measureCheck: CheckType<"measure"> = {
  run: measure,
  agent: () => "AGENT_TESTING",
};

import type { CheckType } from "../check-type.ts";
import { keep } from "./keep.ts";

/** Can a fix's reproduction stand among the project's own tests? */
export const keepCheck: CheckType<"keep"> = {
  run: keep,
  agent: () => "AGENT_TESTING",
};

import type { CheckType } from "../check-type.ts";
import { reach } from "./reach.ts";

/** Do the passing tests run the changed lines? */
export const reachCheck: CheckType<"reach"> = {
  run: reach,
  agent: () => "AGENT_TESTING",
};

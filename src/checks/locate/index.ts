import type { CheckType } from "../check-type.ts";
import { locate } from "./locate.ts";

/** Which of a project's definitions most likely need changing? */
export const locateCheck: CheckType<"locate"> = {
  run: locate,
  agent: () => "AGENT_TESTING",
  cache: { isRepeatable: () => true },
};

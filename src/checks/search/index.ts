import type { CheckType } from "../check-type.ts";
import { search } from "./search.ts";

/** On which new inputs do the proposals differ? */
export const searchCheck: CheckType<"search"> = {
  run: search,
  agent: () => "AGENT_TESTING",
  cache: {
    isRepeatable: ({ probes }) => Object.values(probes).every((keys) => !keys.includes("!timeout")),
  },
};

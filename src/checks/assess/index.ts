import type { CheckType } from "../check-type.ts";
import { assess } from "./assess.ts";

/** Do written tests pass, cover the code and catch planted faults? */
export const assessCheck: CheckType<"assess"> = {
  run: assess,
  agent: () => "AGENT_TESTING",
  hideDerived: ({ cells }, { tests }, hider) =>
    hider.hideInCells(tests.map((body, index) => ({ body, cell: cells[index] }))),
};

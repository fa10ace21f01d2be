import { partOf } from "../../core/patch/change.ts";
import type { CheckType } from "../check-type.ts";
import { compare } from "./compare.ts";

/** On which inputs does a change behave unlike the original? */
export const compareCheck: CheckType<"compare"> = {
  run: compare,
  agent: () => "AGENT_TESTING",
  async hideDerived(result, spec, hider) {
    const { moves } = result;
    // They spell out what the code returned.
    delete result.tests;
    for (const [mainFile, inFile] of Map.groupBy(moves, ({ path }) => path)) {
      const before = inFile.map(({ body, before }) => ({ body, cell: before }));
      const after = inFile.map(({ body, after }) => ({ body, cell: after }));
      await hider.hideInCells(before, { mainFile });
      await hider.hideInCells(after, { mainFile, change: partOf(spec) });
    }
  },
};

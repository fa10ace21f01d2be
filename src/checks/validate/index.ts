import { changedPaths, partOf } from "../../core/patch/change.ts";
import type { Cell } from "../../core/record/evidence.ts";
import type { CheckType } from "../check-type.ts";
import { blockedByPackages } from "./blocked-by-packages.ts";
import { isSteady } from "../project/results.ts";
import { hideInSuite } from "./hide-in-suite.ts";
import { taskResult } from "./task-result.ts";
import { validate } from "./validate.ts";

/** Does a proposal pass these tests? */
export const validateCheck: CheckType<"validate"> = {
  run: (spec, context) =>
    validate(spec, context).catch((error: unknown) => blockedByPackages(spec, error)),
  agent: ({ baseline }) => (baseline ? "AGENT_TESTING" : "AGENT_SOLUTION_VALIDATION"),
  cache: {
    isBypassed: ({ fresh }) => fresh,
    isRepeatable: ({ evidence: { cells, suite } }) =>
      !Object.values(cells).some(isUnsteady) && (suite === undefined || isSteady(suite)),
  },
  async hideDerived({ evidence }, spec, hider) {
    const observed = spec.tests.map(({ id, body }) => ({ body, cell: evidence.cells[id] }));
    await hider.hideInCells(observed, { change: partOf(spec), checksTypes: !spec.ignoresTypes });
    if (evidence.suite && changedPaths(spec).length > 0) await hideInSuite(spec, evidence, hider);
  },
  task: {
    result: ({ evidence }, requirements) => taskResult(evidence, requirements),
    isPartial: ({ evidence }) =>
      Object.values(evidence.cells).some(({ status }) => status === "fault"),
  },
};

function isUnsteady({ status, rate }: Cell): boolean {
  return status === "fault" || status === "timeout" || rate !== undefined;
}

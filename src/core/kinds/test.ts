import type { Kind } from "./kind.ts";

/** Write tests that pass on the user's code, and that catch faults planted in it. */
export const test: Kind = {
  stages: ["assessSuites", "strengthenSuite"],
  criteria: ["hasNoPassingTest", "catchesFewerFaults", "coversFewerLines"],
  conclusion: "byPlantedFaults",
  turns: { plan: "plan-tests", propose: "suite", tests: "suite", revise: "strengthen" },
  writes: "tests",
  delivers: "files",
  followsTask: false,
  needsCode: true,
  explainsWinner: false,
  defaultTask: "Write tests for this code.",
};

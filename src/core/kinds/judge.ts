import { DEBATE } from "./debate.ts";
import type { Kind } from "./kind.ts";

/** Say whether the answer that the user brought is right, or which of several is best. */
export const judge: Kind = {
  stages: DEBATE,
  criteria: [
    "failsRequiredTests",
    "lacksResults",
    "isFlaky",
    "neverRuns",
    "evadesTests",
    "overrulesOldTests",
    "leavesProjectTestsFailing",
    "failsUpheldTests",
    "changesNothing",
  ],
  conclusion: "byTests",
  writes: "nothing",
  judges: "answers",
  delivers: "patch",
  followsTask: true,
  needsCode: false,
  explainsWinner: true,
  defaultTask: "Is this code right?",
};

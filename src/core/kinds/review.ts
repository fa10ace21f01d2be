import type { Kind } from "./kind.ts";

/** Run the user's one change beside the code before it, and report what it alters. */
export const review: Kind = {
  stages: ["checkProposals", "compareWithOriginal", "attackLeader"],
  criteria: [
    "failsRequiredTests",
    "changesBehaviour",
    "lacksResults",
    "isFlaky",
    "neverRuns",
    "evadesTests",
    "overrulesOldTests",
    "regresses",
    "changesNothing",
  ],
  conclusion: "byComparison",
  writes: "nothing",
  judges: "change",
  delivers: "report",
  followsTask: false,
  needsCode: false,
  explainsWinner: false,
  keepsBehaviour: true,
  defaultTask: "What does this change alter?",
  preferredFiles: ({ candidates }) => Object.keys(candidates[0]?.files ?? {}),
};

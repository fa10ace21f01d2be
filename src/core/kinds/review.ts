import type { Kind } from "./kind.ts";

/** Run the user's one change beside the code before it, and report what it alters. */
export const review: Kind = {
  stages: ["checkProposals", "compareWithOriginal", "reviewChange", "sortFindings"],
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
  conclusion: "byIntent",
  turns: { object: "review" },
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

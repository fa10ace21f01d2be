import { z } from "zod";
import { Fault } from "./fault.ts";
import { Change } from "./files.ts";
import { BehaviourChange, OfferedTests } from "./comparison.ts";
import { Goal } from "./intake.ts";
import { Gain } from "./measurement.ts";
import { PlantedFault } from "./mutation.ts";
import { TestBody } from "./test.ts";

export const Outcome = z.enum([
  "mistrial",
  "opinion",
  "not_reproduced",
  "hung",
  "rejected",
  "verified",
  "supported",
]);
export type Outcome = z.infer<typeof Outcome>;

export const Confidence = z.enum(["high", "medium", "low"]);
export type Confidence = z.infer<typeof Confidence>;

export const Choice = z.object({
  /** The real value, or the words of the choice. */
  label: z.string(),
  means: z.enum([
    "value",
    "expected",
    "either",
    "neither",
    "install",
    "decline",
    "holds",
    "outdated",
    "meant",
    "unmeant",
  ]),
  /** The behaviour's key, for a `value`. */
  key: z.string().optional(),
  /** The proposals that behave this way. */
  proposalIds: z.array(z.string()),
});
export type Choice = z.infer<typeof Choice>;

export const Question = z.object({
  text: z.string(),
  testId: z.string().optional(),
  /** The input, as source. */
  input: z.string().optional(),
  /** The project's tests that it asks about, which the leader does away with. */
  oldTests: z.array(z.string()).optional(),
  /** The id of the difference that it asks about, in a review. */
  finding: z.string().optional(),
  choices: z.array(Choice),
});
export type Question = z.infer<typeof Question>;

/** An input on which proposals differ, with what each does. */
export const Difference = z.object({
  testId: z.string(),
  input: z.string(),
  sides: z.array(z.object({ proposalIds: z.array(z.string()), shown: z.string() })),
});
export type Difference = z.infer<typeof Difference>;

export const Remark = z.object({
  seat: z.string(),
  claim: z.string(),
  /** A sentence on the run that shows it. Without one, it is unproven. */
  run: z.string().optional(),
  /** Whether the jury takes that run for a fault, where it settled that. */
  upheld: z.boolean().optional(),
});
export type Remark = z.infer<typeof Remark>;

export const Verdict = z.object({
  outcome: Outcome,
  confidence: Confidence,
  /** Why the confidence is what it is, in a sentence. */
  confidenceReason: z.string(),
  /** Why the case ended as it did, in Markdown. */
  explanation: z.string(),
  /** The winner, or the leader or the closest where nothing won. */
  proposalId: z.string().optional(),
  // What that proposal does to the tree.
  ...Change.shape,
  /** For `git apply` on the files that you brought, in a follow-up too. Null if you brought none. */
  patch: z.string().nullable(),
  /** In a follow-up: all that `patch` does, where `files` has only what this case changed. */
  sinceStart: Change.optional(),
  /** In a follow-up: the patch for files that have the earlier verdict already. */
  sinceParent: z.object({ patch: z.string() }).optional(),
  /** The index of the winning candidate, in a judge case. */
  winner: z.number().optional(),
  /** The indexes of the candidates that no run separates, where there are several. */
  level: z.array(z.number()).optional(),
  question: Question.optional(),
  /** What failed, in a mistrial. */
  fault: Fault.optional(),
  /** Sentences on what was run. */
  checked: z.array(z.string()),
  unchecked: z.array(z.string()),
  /** The final vote. A null proposal counts abstentions. Empty where the evidence alone decided. */
  tally: z.array(z.object({ proposalId: z.string().nullable(), votes: z.number() })),
  dissent: z.array(z.object({ seat: z.string(), proposalId: z.string(), reason: z.string() })),
  /** The smallest input on which the winner and a rival differ. */
  difference: Difference.optional(),
  /** In a fix case, the reproduction as a test to keep. */
  regression: z.object({ tests: z.array(TestBody), source: z.string() }).optional(),
  /** In an improve case, before and after. The goal's own figure is first. */
  improvement: z.object({ goal: Goal, gains: z.array(Gain) }).optional(),
  /** In an improve or review case, the smallest inputs whose behaviour the code changes. */
  moves: z.array(BehaviourChange).optional(),
  /** There too, the project's tests that pass on only one side of the change. */
  movedTests: z
    .array(
      z.object({
        name: z.string(),
        fails: z.enum(["before", "after"]),
        meant: z.boolean().optional(),
      }),
    )
    .optional(),
  /** In a review of a project: tests that show the differences, and reach lines that no test did. */
  offeredTests: OfferedTests.optional(),
  /** In a review: what the reviewers say of the diff. */
  remarks: z.array(Remark).optional(),
  /** In a case that asks for tests: what they catch, and those left out because they fail today. */
  strength: z
    .object({
      faults: z.array(PlantedFault),
      linesCovered: z.number(),
      lines: z.number(),
      possibleBugs: z.array(z.object({ test: z.string(), shown: z.string() })),
    })
    .optional(),
  /** For a failure that comes and goes: how many of the runs failed. */
  rate: z.object({ before: z.number(), after: z.number(), runs: z.number() }).optional(),
  /** Sentences on what the evidence takes from a stand-in. */
  faked: z.array(z.string()).optional(),
  /** The main file indented as it was pasted, where that differs from `files`. */
  asPasted: z.string().optional(),
});
export type Verdict = z.infer<typeof Verdict>;

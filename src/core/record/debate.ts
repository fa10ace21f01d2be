import { z } from "zod";
import { Change } from "./files.ts";
import { TestBody } from "./test.ts";

export const Role = z.enum(["architect", "developer", "tester", "reviewer"]);
export type Role = z.infer<typeof Role>;

export const Seat = z.object({
  /** Such as `developer-2`. */
  id: z.string(),
  role: Role,
  /** As `JURY_MODEL` writes it. */
  model: z.string(),
  /** A small model gets short prompts and no tools, and its word counts for less. */
  small: z.boolean(),
});
export type Seat = z.infer<typeof Seat>;

export const TurnName = z.enum([
  "reply",
  "harness",
  "reproduce",
  "plan",
  "propose",
  "tests",
  "revise",
  "rule",
  "object",
  "sort",
  "answer",
  "critique",
  "vote",
  "explain",
]);
export type TurnName = z.infer<typeof TurnName>;

/** One request to one juror. Its prompt is worked out from the case. */
export const Turn = z.object({
  id: z.string(),
  seat: z.string(),
  name: TurnName,
  /** The proposal that is revised, attacked or explained. */
  proposalId: z.string().optional(),
  /** The test that failed, or that is ruled on. */
  testId: z.string().optional(),
  /** For a ruling or a vote: its id, and the options in the order that this juror sees them. */
  poll: z
    .object({ id: z.string(), options: z.array(z.object({ id: z.string(), shown: z.string() })) })
    .optional(),
  /** What a review found, to be sorted as meant or not. Each gets a ballot whose poll has its id. */
  findings: z.array(z.object({ id: z.string(), shown: z.string() })).optional(),
});
export type Turn = z.infer<typeof Turn>;

export const Usage = z.object({
  modelCalls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  /** Absent where the model's price is not known. */
  costUsd: z.number().optional(),
});
export type Usage = z.infer<typeof Usage>;

export const Reply = z.object({
  /** Whole, with any opening that was written for the model. */
  text: z.string(),
  reasoning: z.string(),
  /** It ran into the token cap. */
  cut: z.boolean(),
  /** The probability of each label as the first token, from a model that gives them. */
  odds: z.record(z.string(), z.number()).optional(),
  usage: Usage,
  /** Without the time spent waiting for a download or a slot. */
  ms: z.number(),
});
export type Reply = z.infer<typeof Reply>;

export const Proposal = z.object({
  /** `P1`, `P2`, and so on; the user's untouched code is `original`. */
  id: z.string(),
  /** A seat's id, or `user`. */
  author: z.string(),
  /** The proposal that it revises. */
  parent: z.string().optional(),
  turnId: z.string().optional(),
  /** For an answer that the user brought: its index and label. */
  candidate: z.object({ index: z.number(), label: z.string() }).optional(),
  ...Change.shape,
  /** The answer to a question that wants prose. */
  text: z.string().optional(),
  /** In a case that asks for tests: those that `files` holds. */
  tests: z.array(TestBody).optional(),
  /** In a fix case: all that it does is catch the error and discard it. */
  swallows: z.boolean().optional(),
  /** A line of its code that looks for a test runner or meddles with one. */
  detectsRunner: z.string().optional(),
  /** Equal for equal answers, which run once. */
  hash: z.string(),
});
export type Proposal = z.infer<typeof Proposal>;

/** A claim against a proposal. It has weight only through its tests. */
export const Objection = z.object({
  turnId: z.string(),
  seat: z.string(),
  proposalId: z.string(),
  claim: z.string(),
  testIds: z.array(z.string()),
});
export type Objection = z.infer<typeof Objection>;

export const Ballot = z.object({
  turnId: z.string(),
  seat: z.string(),
  pollId: z.string(),
  /** An option's id. Null is an abstention. */
  choice: z.string().nullable(),
  reason: z.string(),
  /** The probability of each option, from a model that gives them. */
  odds: z.record(z.string(), z.number()).optional(),
});
export type Ballot = z.infer<typeof Ballot>;

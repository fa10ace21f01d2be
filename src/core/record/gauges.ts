import { z } from "zod";
import { Cell, Coverage } from "./evidence.ts";
import { TestBody } from "./test.ts";

/** An input on which changed code no longer behaves as the original does. */
export const BehaviourChange = z.object({
  /** The file whose top-level names the input calls. */
  path: z.string(),
  body: TestBody,
  before: Cell,
  after: Cell,
  /** The original returns, or raises on purpose. Only such a move disqualifies. */
  handled: z.boolean(),
});
export type BehaviourChange = z.infer<typeof BehaviourChange>;

/** One change, run beside the original. */
export const Comparison = z.object({
  /** Distinct inputs that the original handles, and that both were run on. */
  inputs: z.number(),
  /** Shrunk and repeatable. Handled ones come first, then the smallest. */
  moves: z.array(BehaviourChange),
  /** The changed functions that were run, and those for which no working input was found. */
  reached: z.array(z.string()),
  unreached: z.array(z.string()),
  /** The lines of the changed files that those inputs ran. */
  coverage: z.array(Coverage).optional(),
});
export type Comparison = z.infer<typeof Comparison>;

/** Whether the tests that a change passes have anything to do with it. */
export const Reach = z.object({
  /** Whose tests ran the changed code: the user's or the project's, only jurors', or nobody's. */
  by: z.enum(["own", "jurors"]).nullable(),
  /** The lines of the changed files that those tests were seen to run. */
  coverage: z.array(Coverage),
  /** Code was reached that `coverage` does not show. */
  isPartial: z.boolean(),
  /** The ids of the tests that fail without the change. */
  failedBefore: z.array(z.string()),
  /** Where the changed code returns an object that equals everything. */
  alwaysEqual: z.object({ path: z.string(), line: z.number() }).optional(),
  /** Files that still import something that the change removes. */
  dangling: z.array(z.object({ path: z.string(), name: z.string() })),
});
export type Reach = z.infer<typeof Reach>;

/** Medians, one for each size. Null where the code hit a limit. */
const Series = z.array(z.number().nullable());

/** The original and the proposals, side by side. */
export const Measurement = z.object({
  /** What grows, in words: "the length of items". Empty where nothing was timed. */
  scale: z.string(),
  sizes: z.array(z.number()),
  /** By proposal id. */
  runs: z.record(
    z.string(),
    z.object({ ms: Series, kb: Series, lines: z.number(), nesting: z.number() }),
  ),
});
export type Measurement = z.infer<typeof Measurement>;

/** A proposal against the original, on one figure. */
export const Gain = z.object({
  unit: z.enum(["ms", "kb", "lines", "levels"]),
  before: z.number(),
  after: z.number(),
  /** The size of input, for time and memory. */
  size: z.number().optional(),
});
export type Gain = z.infer<typeof Gain>;

/** A small change to the user's code, made to see whether a test notices. */
export const PlantedFault = z.object({
  path: z.string(),
  line: z.number(),
  /** The whole line, trimmed. */
  before: z.string(),
  after: z.string(),
  caught: z.boolean(),
});
export type PlantedFault = z.infer<typeof PlantedFault>;

/** A set of tests, run on the user's code and on faulty copies of it. */
export const Assessment = z.object({
  /** On the code as it is, one for each test. */
  cells: z.array(Cell),
  /** These two count only the tests that pass on the code as it is. */
  coverage: z.array(Coverage),
  faults: z.array(PlantedFault),
});
export type Assessment = z.infer<typeof Assessment>;

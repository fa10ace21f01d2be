import { z } from "zod";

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

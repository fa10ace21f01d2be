import { z } from "zod";
import { Cell, Coverage } from "./evidence.ts";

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

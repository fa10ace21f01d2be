import { z } from "zod";
import { Cell } from "./evidence.ts";
import { TestBody } from "./test.ts";

/** Why a failure is not the reported bug. */
export const Miss = z.object({
  /** `set_up`: the attempt is mistaken, or lacks something. `other`: the code fails in another way. */
  kind: z.enum(["set_up", "other"]),
  /** A whole sentence. */
  reason: z.string(),
});
export type Miss = z.infer<typeof Miss>;

/** One try at making the reported failure happen in the untouched code. */
export const Attempt = z.object({
  body: TestBody,
  cell: Cell,
  /** It failed twice with the reported symptom. */
  reproduces: z.boolean(),
  miss: Miss.optional(),
  /** Why a right fix might still not meet its `expectation`, or still have the same `failure`. */
  doubts: z.object({ expectation: z.string(), failure: z.string() }).partial().optional(),
});
export type Attempt = z.infer<typeof Attempt>;

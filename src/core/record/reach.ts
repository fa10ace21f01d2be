import { z } from "zod";
import { Coverage } from "./evidence.ts";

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

import { z } from "zod";
import { CaseStatus } from "./cases.ts";

/** The answer to `POST /api/import`, in the archive's order. */
export const Imported = z.object({
  cases: z.array(
    z.object({
      id: z.string(),
      /** Its id in the archive. `id` differs where that one is another owner's, or was deleted. */
      from: z.string(),
      title: z.string(),
      status: CaseStatus,
      /** False for a case that was here already, and has been left as it is. */
      added: z.boolean(),
    }),
  ),
  /** The cases that are damaged, and were not added. With any, the status is 207. */
  failed: z.array(z.object({ from: z.string(), cause: z.string() })).default([]),
});
export type Imported = z.infer<typeof Imported>;

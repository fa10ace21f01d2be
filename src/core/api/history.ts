import { z } from "zod";
import { Usage } from "../record/debate.ts";
import { CaseKind } from "../record/intake.ts";
import { Outcome } from "../record/verdict.ts";
import { CaseStatus } from "./cases.ts";

/** A case as the history lists it. Times are in milliseconds since 1970. */
export const CaseSummary = z.object({
  id: z.string(),
  parentId: z.string().nullable(),
  title: z.string(),
  kind: CaseKind,
  status: CaseStatus,
  outcome: Outcome.nullable(),
  usage: Usage,
  createdAt: z.number(),
  updatedAt: z.number(),
});
export type CaseSummary = z.infer<typeof CaseSummary>;

/** A case with its follow-ups: the first one's id, title and kind, and where the newest stands. */
export const ThreadSummary = CaseSummary.omit({ parentId: true, usage: true }).extend({
  latestId: z.string(),
  caseCount: z.number(),
});
export type ThreadSummary = z.infer<typeof ThreadSummary>;

export const HistoryQuery = z.object({
  /** Words that must all occur in the title or the message. */
  q: z.string().max(200).optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
  /** The `next` of the page before. */
  cursor: z.string().regex(/^\d+$/, "expected the `next` value of the page before").optional(),
});
export type HistoryQuery = z.infer<typeof HistoryQuery>;

/** The answer to `GET /api/cases`, newest first. */
export const CasePage = z.object({ cases: z.array(CaseSummary), next: z.string().nullable() });
export type CasePage = z.infer<typeof CasePage>;

/** The answer to `GET /api/threads`, the one with the newest case first. */
export const ThreadPage = z.object({
  threads: z.array(ThreadSummary),
  next: z.string().nullable(),
});
export type ThreadPage = z.infer<typeof ThreadPage>;

/** The answer to `GET /api/cases/:id/thread`, oldest first. */
export const Thread = z.object({ cases: z.array(CaseSummary) });
export type Thread = z.infer<typeof Thread>;

/** The body of `PATCH /api/cases/:id`. */
export const Rename = z.object({ title: z.string().trim().min(1).max(200) });
export type Rename = z.infer<typeof Rename>;

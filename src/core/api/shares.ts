import { z } from "zod";
import { Fact } from "../record/event.ts";
import { CaseView } from "./cases.ts";

const TEN_YEARS_IN_SECONDS = 10 * 365 * 24 * 60 * 60;

/** The body of `POST /api/cases/:id/shares`. A link with no expiry lasts until it is revoked. */
export const ShareRequest = z.object({
  expiresInSeconds: z.number().positive().max(TEN_YEARS_IN_SECONDS).nullish(),
  /** Shows a follow-up whole, with the requests, code and tests that it took over from earlier cases. */
  withEarlier: z.boolean().optional(),
});
export type ShareRequest = z.infer<typeof ShareRequest>;

/** A read-only link to one case. Times are in milliseconds since 1970. */
export const Share = z.object({
  token: z.string(),
  url: z.string(),
  caseId: z.string(),
  title: z.string(),
  createdAt: z.number(),
  expiresAt: z.number().nullable(),
  /** A link to a follow-up is abridged, unless it was made `withEarlier`. */
  isFollowUp: z.boolean(),
  withEarlier: z.boolean(),
  /** The link reaches only this computer. */
  localOnly: z.boolean(),
});
export type Share = z.infer<typeof Share>;

/** The answer to `GET /api/shares` and `GET /api/cases/:id/shares`, newest first. */
export const ShareList = z.object({ shares: z.array(Share) });
export type ShareList = z.infer<typeof ShareList>;

/** The answer to `GET /api/cases/:id/events`. */
export const EventList = z.object({
  events: z.array(Fact.and(z.object({ seq: z.number(), at: z.number() }))),
});
export type EventList = z.infer<typeof EventList>;

/** The answer to `GET /api/shares/:token`. */
export const SharedCase = EventList.extend({
  case: CaseView,
  title: z.string(),
  expiresAt: z.number().nullable(),
});
export type SharedCase = z.infer<typeof SharedCase>;

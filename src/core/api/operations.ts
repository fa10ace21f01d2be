import { z } from "zod";
import { Outcome } from "../record/verdict.ts";
import { AllQuery } from "./access.ts";
import { Latency } from "./status.ts";

export const SeriesRange = z.enum(["hour", "day", "week"]);
export type SeriesRange = z.infer<typeof SeriesRange>;

export const SeriesQuery = AllQuery.extend({ range: SeriesRange.default("day") });

/** What happened from `at` until one step later. */
export const SeriesPoint = z.object({
  at: z.number(),
  casesFiled: z.number(),
  /** Of the cases that ended in this step. */
  outcomes: z.partialRecord(Outcome, z.number()),
  caseLatency: Latency,
  /** Checks that finished, with those of them that came from the cache or ended in a fault. */
  checks: z.number(),
  cacheHits: z.number(),
  faults: z.number(),
  checkLatency: Latency,
  /** The most checks that were waiting or running at one time. */
  queueDepth: z.number(),
  tokens: z.number(),
  /** Of the calls whose provider gave a price. */
  costUsd: z.number(),
});
export type SeriesPoint = z.infer<typeof SeriesPoint>;

/** The answer to `GET /api/metrics/series`: oldest first, without gaps, the last step still filling. */
export const Series = z.object({ stepMs: z.number(), points: z.array(SeriesPoint) });
export type Series = z.infer<typeof Series>;

/** A null limit is none. */
const Allowed = z.object({ used: z.number(), limit: z.number().nullable() });

/** The answer to `GET /api/limits`. */
export const Allowance = z.object({
  requestsPerMinute: z.number().nullable(),
  openCases: Allowed,
  openTasks: Allowed,
  storageMb: Allowed,
  /** Since midnight UTC. */
  dailyTokens: Allowed,
  dailyUsd: Allowed,
  resetsAt: z.number(),
  retentionDays: z.number().nullable(),
});
export type Allowance = z.infer<typeof Allowance>;

export const AlertName = z.enum(["faults", "queue_age", "daily_tokens", "daily_usd"]);
export type AlertName = z.infer<typeof AlertName>;

export const Alert = z.object({
  name: AlertName,
  state: z.enum(["firing", "cleared"]),
  value: z.number(),
  threshold: z.number(),
  /** When it came into this state. */
  at: z.number(),
  /** A sentence, under the name that chat webhooks show. */
  text: z.string(),
});
export type Alert = z.infer<typeof Alert>;

/** The answer to `GET /api/operations`, for an operator. */
export const Operations = z.object({
  /** Those that are firing. */
  alerts: z.array(Alert),
  /** Null where the sandbox is this computer's. */
  containers: z.object({ running: z.number(), waiting: z.number(), cap: z.number() }).nullable(),
  /** Those who were active in the last week, with their spend since midnight UTC. */
  owners: z.array(z.object({ owner: z.string(), tokens: z.number(), costUsd: z.number() })),
});
export type Operations = z.infer<typeof Operations>;

import { z } from "zod";
import { Usage } from "../record/debate.ts";
import { Outcome } from "../record/verdict.ts";
import { CaseStatus } from "./cases.ts";
import { ModelStatus } from "./model-status.ts";
import { TaskStatus } from "./tasks.ts";

/** The answer to `GET /api/health`. `ok` is about the server; its parts say if they are `ready`. */
export const Health = z.object({
  ok: z.boolean(),
  model: ModelStatus,
  sandbox: z.object({
    backend: z.string(),
    ready: z.boolean(),
    problem: z.string().optional(),
    tools: z.record(z.string(), z.string()).optional(),
    /** What this backend does not contain or cannot run, as sentences. */
    gaps: z.array(z.string()).optional(),
    /** Why a stronger backend was passed over, and how to get it. */
    stronger: z.string().optional(),
    untried: z.boolean().optional(),
  }),
});
export type Health = z.infer<typeof Health>;

/** The answer to `GET /api/status`. Times are in milliseconds since 1970. */
export const Status = z.object({
  /** Every unfinished check and the newest finished ones, those of cases and of the API alike. */
  tasks: z.array(
    z.object({
      /** A task's id, or a check's within its case. */
      id: z.string(),
      caseId: z.string().nullable(),
      owner: z.string(),
      type: z.string(),
      agent: z.string(),
      status: TaskStatus,
      cached: z.boolean(),
      createdAt: z.number(),
      updatedAt: z.number(),
    }),
  ),
  agents: z.array(z.object({ name: z.string(), pending: z.number(), running: z.number() })),
  /** The Workflow instances that are running a check. */
  workflows: z.array(z.object({ id: z.string(), name: z.string(), startedAt: z.number() })),
  sandbox: z.object({
    backend: z.string(),
    /** Newest first. */
    runs: z.array(
      z.object({
        at: z.number(),
        command: z.string(),
        ending: z.string(),
        exitCode: z.number().nullable(),
        ms: z.number(),
        cpuMs: z.number(),
        peakMemoryMb: z.number(),
      }),
    ),
  }),
});
export type Status = z.infer<typeof Status>;

/** Over the newest 1,000 that finished. Null when there are none. */
export const Latency = z.object({ medianMs: z.number(), p95Ms: z.number() }).nullable();
export type Latency = z.infer<typeof Latency>;

/** The answer to `GET /api/metrics`. */
export const Metrics = z.object({
  cases: z.object({
    total: z.number(),
    byStatus: z.partialRecord(CaseStatus, z.number()),
    byOutcome: z.partialRecord(Outcome, z.number()),
    latency: Latency,
  }),
  /** Of the last seven days, tasks included. Latency runs from admission to the result. */
  checks: z.object({
    total: z.number(),
    byStatus: z.partialRecord(TaskStatus, z.number()),
    cacheHits: z.number(),
    /** The age of the oldest unfinished one. */
    oldestWaitMs: z.number(),
    latency: Latency,
  }),
  /** Deleted cases still count here. A running case counts as of its last change of status. */
  usage: Usage,
});
export type Metrics = z.infer<typeof Metrics>;

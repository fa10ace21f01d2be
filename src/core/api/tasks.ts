import { z } from "zod";
import { Diagnosis, Limits } from "../record/check.ts";
import { Environment } from "../record/environment.ts";
import { Cell, Coverage, SuiteRun } from "../record/evidence.ts";
import { Files } from "../record/files.ts";
import { Miss } from "../record/reproduction.ts";
import { TestBody } from "../record/test.ts";
import { ErrorBody } from "./error.ts";

const MOST_TASKS_IN_A_BATCH = 100;

/** Strict, since a misspelt requirement would otherwise be met by anything. */
export const Requirements = z.strictObject(
  {
    /** For all the tests together. */
    maxTimeMs: z.number().positive().optional(),
    maxMemoryMb: z.number().positive().optional(),
    minCoveragePercent: z.number().min(0).max(100).optional(),
  },
  {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `in place of "${issue.keys[0]}" use maxTimeMs, maxMemoryMb or minCoveragePercent`
        : undefined,
  },
);
export type Requirements = z.infer<typeof Requirements>;

export const TaskType = z.enum(["solution_validation", "error_recreation", "testing"]);
export type TaskType = z.infer<typeof TaskType>;

/** A task to run afterwards. It takes the fields that it leaves out from the task before it. */
const FollowOn = z.looseObject({ type: TaskType });

const common = { limits: Limits.optional(), followOn: FollowOn.optional() };
const snippet = { language: z.string().trim().min(1), code: z.string() };
const Scripts = z.array(z.string()).max(1000);

export const TaskRequest = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("solution_validation"),
    ...snippet,
    tests: Scripts.min(1, "give at least one test, or nothing would be checked"),
    requirements: Requirements.optional(),
    /** For TypeScript: a type error fails every test. */
    checkTypes: z.boolean().optional(),
    ...common,
  }),
  z.object({
    type: z.literal("error_recreation"),
    ...snippet,
    /** A traceback, an error message or a symptom in words. Without it any failure counts. */
    error: z.string().max(100_000).optional(),
    /** More ways to bring the error about, beside running the code. */
    tests: Scripts.optional(),
    ...common,
  }),
  z.object({
    type: z.literal("testing"),
    files: Files.optional(),
    /** From `POST /api/projects`. `files` are laid over it. */
    projectId: z.string().optional(),
    testCommand: z.string().trim().min(1),
    /** As for a case. */
    environment: Environment.optional(),
    ...common,
  }),
]);
export type TaskRequest = z.infer<typeof TaskRequest>;

/** Its `followOn` waits for every task, and takes what it leaves out from the last. */
export const TaskBatch = z.object({
  tasks: z.array(TaskRequest).min(1).max(MOST_TASKS_IN_A_BATCH),
  followOn: FollowOn.optional(),
});
export type TaskBatch = z.infer<typeof TaskBatch>;

/** The body of `POST /api/orchestrate`. */
export const Orchestration = z.union([TaskRequest, TaskBatch]);

const AcceptedTask = z.object({
  taskId: z.string(),
  status: z.literal("accepted"),
  followOnTaskId: z.string().optional(),
});
export type AcceptedTask = z.infer<typeof AcceptedTask>;

/** The answer to `POST /api/orchestrate`, for one task or for a batch. */
export const Accepted = z.union([
  AcceptedTask,
  AcceptedTask.omit({ taskId: true }).extend({ tasks: z.array(AcceptedTask) }),
]);
export type Accepted = z.infer<typeof Accepted>;

export const TaskStatus = z.enum(["pending", "running", "completed", "failed"]);
export type TaskStatus = z.infer<typeof TaskStatus>;

export const TaskResult = z.union([
  z.object({
    valid: z.boolean(),
    /** In the order of the request's `tests`. */
    tests: z.array(Cell.omit({ key: true })),
    requirements: z.array(
      z.object({
        name: Requirements.keyof(),
        limit: z.number(),
        /** Null where it could not be measured, which does not meet it. */
        measured: z.number().nullable(),
        met: z.boolean(),
      }),
    ),
    timeMs: z.number(),
    peakMemoryMb: z.number(),
    coveragePercent: z.number().nullable(),
    coverage: z.array(Coverage),
  }),
  z.object({
    errorRecreated: z.boolean(),
    diagnosis: Diagnosis.nullable(),
    attempts: z.array(
      Cell.omit({ key: true }).extend({
        test: TestBody,
        recreates: z.boolean(),
        miss: Miss.optional(),
      }),
    ),
  }),
  SuiteRun.extend({ passed: z.boolean() }),
]);
export type TaskResult = z.infer<typeof TaskResult>;

/** The answer to `GET /api/tasks/:id`. */
export const TaskView = z.object({
  id: z.string(),
  type: TaskType,
  status: TaskStatus,
  /** Null until it is `completed`. */
  result: TaskResult.nullable(),
  /** Why it `failed`. */
  error: ErrorBody.shape.error.optional(),
  /** The same task had been run before, and this is that result. */
  cached: z.boolean(),
});
export type TaskView = z.infer<typeof TaskView>;

/** What a task socket sends at each change of status. */
export interface TaskMessage {
  type: "task";
  taskId: string;
  status: TaskStatus;
}

import { z } from "zod";
import { Usage } from "../record/debate.ts";
import { Environment } from "../record/environment.ts";
import { Budget, Preset } from "../record/event.ts";
import { Change, FileFormat, Files, LeftOut } from "../record/files.ts";
import { CaseKind, Goal, Reading, RequestedKind } from "../record/intake.ts";
import { Verdict } from "../record/verdict.ts";

export const Candidate = z.object({
  label: z.string().optional(),
  /** Plain code, or a chat reply with its prose. */
  code: z.string().optional(),
  // Whole files, with any that it removes or gives another mode.
  ...Change.partial().shape,
  /** Parts of the change that its sender could not include. The verdict names them as not judged. */
  leftOut: z.array(LeftOut).optional(),
  /** A diff in any of git's forms. */
  patch: z.string().optional(),
  /** The encoding of the file that `code` or `patch` was read from. */
  encoding: FileFormat.shape.encoding.optional(),
});
export type Candidate = z.infer<typeof Candidate>;

export const LONGEST_INTENT = 20_000;

/** The body of `POST /api/cases`. */
export const CaseRequest = z.object({
  task: z.string(),
  /** In a review, more on what the change is meant to do, such as its commits' messages. No test is read from it. */
  intent: z.string().max(LONGEST_INTENT).optional(),
  kind: RequestedKind.optional(),
  /** For an improve case. Read from the task when absent. */
  goal: Goal.optional(),
  language: z.string().optional(),
  /** An IANA time zone for tests to run in. UTC when absent. */
  zone: z.string().optional(),
  /** A BCP 47 locale for tests to run in. en-US when absent. */
  locale: z.string().optional(),
  /** A local project's own installs, in place of new ones. Only for the owner of a loopback server. */
  environment: Environment.optional(),
  files: Files.optional(),
  /** How `files` are stored on your disk, where that is not as UTF-8 that cannot be executed. */
  formats: z
    .record(z.string(), FileFormat.pick({ encoding: true, executable: true }).partial())
    .optional(),
  /** From `POST /api/projects`, in place of `files`. */
  projectId: z.string().optional(),
  tests: z.array(z.string()).optional(),
  testCommand: z.string().optional(),
  candidates: z.array(Candidate).optional(),
  /** Allows the packages that a snippet imports to be installed, without being asked. */
  install: z.boolean().optional(),
  /** Masked values that are no secrets, each by its name, its placeholder, `PATH` or `PATH:LINE`. */
  unmask: z.array(z.string()).optional(),
  preset: Preset.optional(),
  budget: Budget.partial().optional(),
  parentId: z.string().optional(),
});
export type CaseRequest = z.infer<typeof CaseRequest>;

/** The body of `POST /api/cases/:id/refile`. */
export const Correction = CaseRequest.pick({ kind: true, goal: true, language: true, tests: true });
export type Correction = z.infer<typeof Correction>;

/** The answer to `POST /api/readings`. */
export const ReadingView = z.object({
  /** Null where neither a model nor the message's structure tells. */
  kind: RequestedKind.nullable(),
  goal: Goal.optional(),
  language: z.string(),
  /** The user's tests, as the source that would run. */
  tests: z.array(z.string()),
  /** What the tests call. */
  entry: z.string().nullable(),
  /** The user's own code. */
  files: Files,
  candidates: z.array(z.string()),
  ...Reading.pick({ by: true, others: true }).shape,
  /** What was not used, and why. */
  notes: z.array(z.string()),
  /** What the message has to bring before it can be filed. */
  lacks: z.string().optional(),
});
export type ReadingView = z.infer<typeof ReadingView>;

/** The body of `POST /api/cases/:id/answer`: an index into the question's choices, or words. */
export const Answer = z.union([
  z.object({ choice: z.number().int().min(0) }),
  z.object({ text: z.string().trim().min(1).max(4000) }),
]);
export type Answer = z.infer<typeof Answer>;

export const CaseStatus = z.enum(["open", "waiting", "closed", "cancelled"]);
export type CaseStatus = z.infer<typeof CaseStatus>;

/** The answer to `GET /api/cases/:id`. */
export const CaseView = z.object({
  id: z.string(),
  kind: CaseKind,
  status: CaseStatus,
  verdict: Verdict.optional(),
  reply: z.string().optional(),
  usage: Usage,
});
export type CaseView = z.infer<typeof CaseView>;

/** The body of `POST /api/cases/:id/actions`: what a user can do to a case that has not closed. */
export const Action = z.discriminatedUnion("type", [
  z.object({ type: z.literal("speak"), text: z.string().trim().min(1).max(4000) }),
  /** `source` is assertions, a doctest or words such as "f(2) gives 4". */
  z.object({ type: z.literal("add-test"), source: z.string().min(1).max(20_000) }),
  z.object({ type: z.literal("strike-test"), testId: z.string() }),
  z.object({ type: z.literal("restore-test"), testId: z.string() }),
  z.object({
    type: z.literal("correct-test"),
    testId: z.string(),
    source: z.string().min(1).max(20_000),
  }),
  /** `secret` is what a request's `unmask` takes. This action suits a closed case too. */
  z.object({ type: z.literal("unmask"), secret: z.string().min(1) }),
  z.object({ type: z.literal("propose"), code: z.string().min(1).max(200_000) }),
]);
export type Action = z.infer<typeof Action>;

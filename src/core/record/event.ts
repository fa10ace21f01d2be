import { z } from "zod";
import { Check, CheckResult } from "./check.ts";
import { Ballot, Objection, Proposal, Reply, Seat, Turn, Usage } from "./debate.ts";
import { Environment } from "./environment.ts";
import { Fault } from "./fault.ts";
import { Change, KnownFiles, Project } from "./files.ts";
import { Entry, Intake, ZoneAndLocale } from "./intake.ts";
import { Secret } from "./secret.ts";
import { Ruling, Test } from "./test.ts";
import { Verdict } from "./verdict.ts";

export const Preset = z.enum(["quick", "standard", "twelve"]);
export type Preset = z.infer<typeof Preset>;

export const Budget = z.object({
  calls: z.number().int().positive(),
  tokens: z.number().int().positive(),
  seconds: z.number().positive(),
});
export type Budget = z.infer<typeof Budget>;

const InheritedTest = Test.omit({ id: true }).extend(Ruling.pick({ unwanted: true }).shape);
export type InheritedTest = z.infer<typeof InheritedTest>;

const Earlier = z.object({
  /** The files that `change` touches, as the user brought them. */
  before: KnownFiles,
  /** What the cases before this one did to them. */
  change: Change,
});
export type Earlier = z.infer<typeof Earlier>;

/** All that a case starts from. */
export const Opening = z.object({
  /** The version of the record's format. */
  format: z.literal(1),
  id: z.string(),
  /** The message as the user wrote it. */
  message: z.string(),
  intake: Intake,
  /** The model that read the message, and what that cost. */
  reader: z.object({ model: z.string(), usage: Usage }).optional(),
  project: Project.optional(),
  /** Absent only in a record of release 0.1.0, which is brought up to date when it is opened. */
  secrets: z.array(Secret).optional(),
  /** Where that release stored a snippet's files, since it blanked their secrets in the record. */
  originalsId: z.string().optional(),
  /** The user has already allowed `intake.packages` to be installed. */
  install: z.boolean(),
  preset: Preset,
  /** Empty when there is no model. */
  seats: z.array(Seat),
  budget: Budget,
  place: ZoneAndLocale.optional(),
  environment: Environment.optional(),
  parentId: z.string().optional(),
  /** Only in the copy of a follow-up that a link or an export shows without its earlier case. */
  abridged: z.literal(true).optional(),
  /** The answer to a question about the parent's verdict, from its record. */
  answer: z.string().optional(),
  /** What a follow-up takes over from its parent. */
  inherited: z.object({ task: z.string(), tests: z.array(InheritedTest) }).optional(),
  /** In a follow-up: how the files that it starts from came from the user's own. */
  earlier: Earlier.optional(),
});
export type Opening = z.infer<typeof Opening>;

/** A fact about a case, before the record numbers it. */
export const Fact = z.discriminatedUnion("type", [
  z.object({ type: z.literal("case.opened"), opening: Opening }),
  /** A project's files that a juror read or edited. */
  KnownFiles.extend({ type: z.literal("files.opened") }),
  /** The user named nothing to call, so the first juror to define something did. */
  z.object({ type: z.literal("entry.named"), entry: Entry }),
  /** Stand-ins for what a pasted fragment lacks, shared by all proposals. */
  z.object({ type: z.literal("harness.written"), source: z.string(), turnId: z.string() }),
  z.object({ type: z.literal("turn.requested"), turn: Turn }),
  z.object({
    type: z.literal("turn.finished"),
    turnId: z.string(),
    reply: Reply,
    /** Why nothing could be taken from the reply. */
    unreadable: z.string().optional(),
    /** Its code was understood but cannot be delivered, so the juror is asked again. */
    correctable: z.boolean().optional(),
  }),
  z.object({ type: z.literal("turn.failed"), turnId: z.string(), fault: Fault, ms: z.number() }),
  /** The jury stopped waiting for a draft that could no longer change the verdict. */
  z.object({ type: z.literal("turn.dropped"), turnId: z.string() }),
  z.object({ type: z.literal("proposal.made"), proposal: Proposal }),
  z.object({ type: z.literal("proposal.withdrawn"), proposalId: z.string(), turnId: z.string() }),
  z.object({ type: z.literal("tests.added"), tests: z.array(Test), turnId: z.string().optional() }),
  z.object({ type: z.literal("test.disputed"), testId: z.string(), turnId: z.string() }),
  z.object({ type: z.literal("test.ruled"), ruling: Ruling }),
  /** The user took back their striking of a test, which stands as it did before. */
  z.object({ type: z.literal("test.restored"), testId: z.string() }),
  z.object({ type: z.literal("objection.raised"), objection: Objection }),
  z.object({ type: z.literal("check.requested"), check: Check }),
  z.object({
    type: z.literal("check.finished"),
    checkId: z.string(),
    result: CheckResult,
    /** Without the time spent waiting for a slot. */
    ms: z.number(),
  }),
  z.object({ type: z.literal("ballot.cast"), ballot: Ballot }),
  z.object({
    type: z.literal("user.spoke"),
    text: z.string(),
    /** Where it was not read as an instruction: it gave tests, or it asks nothing of the code. */
    readAs: z.enum(["tests", "aside"]).optional(),
  }),
  /** Secrets that the user has brought since the opening, or has unmasked. */
  z.object({ type: z.literal("secrets.noted"), secrets: z.array(Secret) }),
  z.object({ type: z.literal("verdict.given"), verdict: Verdict }),
  /** With no choice, the user typed an answer of their own, and the next facts hold it. */
  z.object({ type: z.literal("question.answered"), choice: z.number().optional() }),
  /** A short answer in place of a trial. */
  z.object({ type: z.literal("case.replied"), text: z.string() }),
  /** Brings the seats and the budget as they are now, since a changed setting is the usual remedy. */
  z.object({ type: z.literal("case.resumed"), seats: z.array(Seat), budget: Budget }),
  z.object({ type: z.literal("case.cancelled") }),
]);
export type Fact = z.infer<typeof Fact>;

/** `seq` runs from 1 without gaps, and `at` is in milliseconds since 1970. */
export type CaseEvent = Fact & { seq: number; at: number };

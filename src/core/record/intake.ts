import { z } from "zod";
import { Binaries, Change, FileFormat, Files, LeftOut } from "./files.ts";
import { TestBody } from "./test.ts";

/** `review` runs the user's one change beside the code before it, and `test` writes tests. */
export const CaseKind = z.enum(["build", "fix", "judge", "improve", "review", "test"]);
export type CaseKind = z.infer<typeof CaseKind>;

/** What a message can be filed as. */
export const RequestedKind = z.enum([...CaseKind.options, "question"]);
export type RequestedKind = z.infer<typeof RequestedKind>;

/** What an improve case is after. */
export const Goal = z.enum(["speed", "memory", "clarity"]);
export type Goal = z.infer<typeof Goal>;

/** What the tests call. */
export const Entry = z.object({
  shape: z.enum(["function", "class", "program"]),
  /** Null for a program, and where the user named nothing. */
  name: z.string().nullable(),
  /** The user's own opening lines: imports, the signature and any docstring. */
  stub: z.string().nullable(),
});
export type Entry = z.infer<typeof Entry>;

export const Example = z.object({
  /** Only a wanted example becomes a user's test. */
  meaning: z.enum(["wanted", "observed", "illustrative"]),
  body: TestBody,
  /** The words that it was read from, when it was not given as code. */
  prose: z.string().optional(),
  /** Only a small model read it in the words. */
  isGuess: z.boolean().optional(),
});
export type Example = z.infer<typeof Example>;

export const Frame = z.object({ path: z.string(), line: z.number(), name: z.string().nullable() });
export type Frame = z.infer<typeof Frame>;

/** The failure that a fix case reports. */
export const Symptom = z.object({
  text: z.string(),
  error: z.object({ type: z.string(), message: z.string() }).nullable(),
  /** Outermost first. */
  frames: z.array(Frame),
  hangs: z.boolean(),
  /** Calls that the report shows failing; one with `expected` holds the wrong value observed. */
  calls: z.array(TestBody),
});
export type Symptom = z.infer<typeof Symptom>;

/** Pasted code that cannot run by itself. */
export const Fragment = z.object({
  /** Names, or tables, that it uses and does not define. */
  missing: z.array(z.string()),
  /** The indentation that was taken off the paste as a whole. */
  indent: z.string(),
  /** Methods that were pasted without their class, and run as functions. */
  methods: z.array(z.string()).optional(),
});
export type Fragment = z.infer<typeof Fragment>;

/** The user's time zone and locale, which tests run in unless they set their own. */
export const ZoneAndLocale = z.object({
  zone: z.string().optional(),
  locale: z.string().optional(),
});
export type ZoneAndLocale = z.infer<typeof ZoneAndLocale>;

/** How the kind of a case was settled. */
export const Reading = z.object({
  /** `guess` is the safest kind, where no model read the words and the structure allows several. */
  by: z.enum(["request", "structure", "model", "guess"]),
  /** What else the message could be filed as. */
  others: z.array(RequestedKind),
  otherLanguages: z.array(z.string()),
  /** The kind or the examples rest on a small model's word alone. */
  isUnconfirmed: z.boolean().optional(),
});
export type Reading = z.infer<typeof Reading>;

/** What was understood of the user's message. */
export const Intake = z.object({
  kind: CaseKind,
  /** `question` wants prose about programming, `why` is about the parent's verdict, and `chat` is neither. */
  asks: z.enum(["code", "question", "why", "chat"]),
  goal: Goal.optional(),
  reading: Reading.optional(),
  /** In a follow-up: the name that the entry had before. */
  renamedFrom: z.string().optional(),
  /** The user's code came in a message, so its file's name and the rest of that file are not known. */
  isPasted: z.boolean().optional(),
  fragment: Fragment.optional(),
  /** The statements that the user gave to make and fill tables. They run before any harness. */
  schema: z.string().optional(),
  /** The message as jurors read it: tidied, and without `files` or `candidates`. */
  task: z.string(),
  language: z.string(),
  entry: Entry,
  /** The file whose top-level names the tests see. */
  mainFile: z.string(),
  /** The user's own code, over which proposals are laid. */
  files: Files,
  formats: z.record(z.string(), FileFormat),
  binaries: Binaries.optional(),
  examples: z.array(Example),
  symptom: Symptom.nullable(),
  /** A candidate's `leftOut` is the parts of its change that cannot be carried, and are not judged. */
  candidates: z.array(Change.extend({ label: z.string(), leftOut: z.array(LeftOut).optional() })),
  /** Packages outside the standard library that the user's code imports, by their install names. */
  packages: z.array(z.string()),
  leftOut: z.array(LeftOut),
  /** Anything else that the user should know about how the message was read. */
  notes: z.array(z.string()),
});
export type Intake = z.infer<typeof Intake>;

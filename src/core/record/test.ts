import { z } from "zod";

/** For a failure that comes and goes: the test is run this many times, and must pass each time. */
const runs = z.number().int().positive().optional();

/** Beside which of a project's tests a call runs, with that test's imports and fixtures. */
export const Within = z.object({ path: z.string(), test: z.string() });
export type Within = z.infer<typeof Within>;

/** What a test runs. Every string but `stdin`, `prints`, `path` and `name` is source in the case's language. */
export const TestBody = z.discriminatedUnion("form", [
  z.object({
    form: z.literal("call"),
    /** Statements that run first, such as building an object with state. */
    setup: z.string().optional(),
    /** One expression. A promise or coroutine is awaited. */
    call: z.string(),
    /** With none of the next three the test is a bare input. */
    expected: z.string().optional(),
    raises: z.string().optional(),
    prints: z.string().optional(),
    /** The test as it runs. Where there is one, the fields above are only a reading of it. */
    source: z.string().optional(),
    /** With this, the project's own command runs it, as a bare input. */
    within: Within.optional(),
    runs,
  }),
  /** Has the proposal's top-level names in scope, and passes by reaching its end. */
  z.object({
    form: z.literal("script"),
    source: z.string(),
    /** The user's file that it was taken from, and whose imports it has. */
    path: z.string().optional(),
    runs,
  }),
  /** Runs the main file as a program. */
  z.object({ form: z.literal("program"), stdin: z.string(), prints: z.string().optional(), runs }),
  /** One of a project's own tests, by the id in its report. */
  z.object({ form: z.literal("project"), name: z.string() }),
  /** All of a project's tests that passed in the baseline, as one column. */
  z.object({ form: z.literal("suite"), count: z.number() }),
]);
export type TestBody = z.infer<typeof TestBody>;

export const Test = z.object({
  id: z.string(),
  origin: z.enum(["user", "project", "reproduction", "juror", "search"]),
  /** The seat that wrote it. */
  author: z.string().optional(),
  /** The words of the message that it was read from, when it was not given as code. */
  prose: z.string().optional(),
  body: TestBody,
});
export type Test = z.infer<typeof Test>;

export const Ruling = z.object({
  testId: z.string(),
  /** `open` means that the jury heard the question and could not settle it. */
  standing: z.enum(["open", "upheld", "struck"]),
  by: z.enum(["jury", "user"]),
  /** The behaviour that is right, in place of what the test itself expects. */
  wanted: z.object({ key: z.string(), shown: z.string() }).optional(),
  /** Keys of behaviours that are wrong, when the right one is not known. */
  unwanted: z.array(z.string()).optional(),
  reason: z.string(),
});
export type Ruling = z.infer<typeof Ruling>;

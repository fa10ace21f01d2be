import type { Symptom } from "../record/intake.ts";
import type { TestBody } from "../record/test.ts";
import { hasBraceOutline } from "./brace-outline.ts";

export const COMPILE_ERROR = "CompileError";
export const EXPECTS_ERROR = /^\s*\/\/ ?@ts-expect-error/m;

const COMPLAINT =
  /compil|\btsc\b|\bTS\d{4}\b|type[- ]?(?:check|error\b(?<!TypeError))|\bassignable\b|error\[E\d|\.(?:go:\d+:\d+|java:\d+: error):/i;

type Script = Extract<TestBody, { form: "script" }>;

/** A test that does nothing, and so passes just when the code compiles. */
export function compilingTest(language: string): Script {
  return { form: "script", source: `${language === "bash" ? "#" : "//"} The code compiles.` };
}

/**
 * Whether failing to compile would be the reported bug. TypeScript runs in spite of its type errors,
 * and a project's file may compile only with the project, so there the user must say so.
 */
export function mayBeCompileError(
  language: string,
  { text: report, error }: Symptom,
  isSnippet: boolean,
): boolean {
  if (language === "typescript") return COMPLAINT.test(report);
  return hasBraceOutline(language) && ((isSnippet && !error) || COMPLAINT.test(report));
}

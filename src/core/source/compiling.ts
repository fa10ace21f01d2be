import { syntaxOf } from "../../languages/syntaxes.ts";
import type { Symptom } from "../record/intake.ts";
import type { TestBody } from "../record/test.ts";

export const COMPILE_ERROR = "CompileError";

const COMPLAINT = /compil|type[- ]?(?:check|error\b(?<!TypeError))|\bassignable\b/i;

type Script = Extract<TestBody, { form: "script" }>;

/** A test that does nothing, and so passes just when the code compiles. */
export function compilingTest(language: string): Script {
  return { form: "script", source: `${syntaxOf(language).comment} The code compiles.` };
}

/**
 * Whether failing to compile would be the reported bug. Some code runs in spite of its type errors,
 * and a project's file may compile only with the project, so there the user must say so.
 */
export function mayBeCompileError(
  language: string,
  { text: report, error }: Symptom,
  isSnippet: boolean,
): boolean {
  const { compiler } = syntaxOf(language);
  if (!compiler) return false;
  if (COMPLAINT.test(report) || compiler.complaint?.test(report)) return true;
  return !compiler.isAdvisory && isSnippet && !error;
}

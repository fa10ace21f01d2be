import type { CaseKind } from "../record/intake.ts";
import type { Answer } from "./answers.ts";
import { asksOf } from "./intent.ts";
import { isTestFile } from "./main-file.ts";
import type { Submission } from "./submission.ts";

/** `answers` is the code in the message, taken as rival answers. */
export function kindOf(submission: Submission, answers: Answer[]): CaseKind {
  const { request, context, intent, prose, report, snippets, files } = submission;
  if (request.kind) return request.kind;
  if (request.candidates?.length) return "judge";
  const hasCode =
    answers.length > 0 || Object.keys(files).length > 0 || context.project !== undefined;
  if (!hasCode) return "build";

  const isBroken = report !== "" || intent.complains;
  if (answers.filter(({ label }) => label !== undefined).length > 1) return "judge";
  if (answers.length > 1 && (intent.compares || intent.doubts || !isBroken)) return "judge";
  const canBeJudged = answers.length > 0 || (!context.project && !context.parent);
  if (intent.doubts && report === "" && canBeJudged && !/\bfix\b/i.test(prose)) return "judge";
  if (isBroken) return "fix";
  if (snippets.some(({ role }) => role === "stub"))
    return answers.length > 0 && !intent.requests ? "judge" : "build";
  if (intent.requests) return "build";
  const hasTests =
    Boolean(request.testCommand && !context.project) ||
    Object.keys(files).some(isTestFile) ||
    snippets.some(({ role }) => role === "tests") ||
    Boolean(request.tests?.length);
  if (context.parent && asksOf(prose) === "question" && !/\w\(/.test(prose)) return "build";
  if (intent.hints || hasTests || (context.project && prose === "")) return "fix";
  const isBare = prose === "" || (asksOf(prose) === "code" && !context.parent);
  return isBare && canBeJudged ? "judge" : "build";
}

import type { CaseKind } from "../../record/intake.ts";
import type { Answer } from "./answers.ts";
import { changeIn } from "./change.ts";
import { asksOf } from "./intent.ts";
import { isTestFile, sourcePaths } from "./main-file.ts";
import type { Submission } from "./submission.ts";

/** `answers` is the code in the message, taken as rival answers. */
export function kindOf(submission: Submission, answers: Answer[]): CaseKind {
  const { request } = submission;
  if (request.kind) return request.kind;
  if (request.goal) return "improve";
  if (questionOf(submission, answers) === "why") return "build";
  if (isReview(submission, answers)) return "review";
  return keeping(submission, answers) ?? making(submission, answers);
}

/** A question that comes with code, or follows a verdict, and wants no code back. */
export function questionOf(submission: Submission, answers: Answer[]): "why" | "question" | null {
  const { request, context, blocks, aim, intent, report, files } = submission;
  if (request.kind || request.goal || request.candidates?.length || request.tests?.length)
    return null;
  // With a project, `files` holds those that the words name.
  const bringsFiles = !context.project && Object.keys(request.files ?? {}).length > 0;
  const isOnlyWords = blocks.every(({ kind }) => kind === "prose") && !bringsFiles;
  if (context.parent && isOnlyWords && aim.asksWhy) return "why";
  const hasCode = answers.length === 1 || (answers.length === 0 && Object.keys(files).length > 0);
  const isAdvice = aim.asksAdvice && report === "" && !intent.doubts && !intent.requests;
  return isAdvice && (hasCode || context.project) ? "question" : null;
}

function isReview(submission: Submission, answers: Answer[]): boolean {
  const { request, context, aim, intent, snippets } = submission;
  const change = changeIn(submission, answers);
  if (!change) return false;
  if (aim.asksWhatMoved) return change.isMarked || change.before !== undefined;
  // A patch with nothing to apply it to can be nothing else, unless all its files are new.
  if (change.isAlone && change.candidate.patch?.includes("--- /dev/null")) return false;
  if (change.isAlone && !request.candidates?.length) return !intent.requests;
  // With tests to pass, a change is judged by them.
  const hasTests =
    Boolean(request.tests?.length || request.testCommand) ||
    Boolean(context.project && request.candidates?.length) ||
    Object.keys(submission.files).some(isTestFile) ||
    snippets.some(({ role }) => role === "tests");
  return change.isMarked && aim.hasNoTask && !hasTests;
}

/** The kinds that keep what the user's code does. */
function keeping(submission: Submission, answers: Answer[]): CaseKind | null {
  const { request, context, aim, intent, report, blocks, snippets, language, files } = submission;
  const isJudged = Boolean(request.candidates?.length) || answers.length > 1 || intent.doubts;
  const isUnwritten = snippets.some(({ role }) => role === "stub");
  const isPort = context.parent && context.parent.intake.language !== language;
  if (isJudged || isUnwritten || isPort || report !== "") return null;
  const hasCode =
    answers.some(({ code }) => code.every(({ kind }) => kind === "code")) ||
    sourcePaths(files, submission).length > 0 ||
    context.project !== undefined;
  // With no code the case is refused, so it must be plain that some was meant to come.
  const isOnlyWords = blocks.every(({ kind }) => kind === "prose") && !request.files;
  const isForgotten = aim.pointsAtCode && isOnlyWords && !context.parent && !request.tests;
  if (!hasCode && !isForgotten) return null;
  if (aim.wantsTests) return "test";
  return aim.goal ? "improve" : null;
}

function making(submission: Submission, answers: Answer[]): CaseKind {
  const { request, context, intent, prose, report, snippets, files } = submission;
  if (request.candidates?.length) return "judge";
  const hasCode =
    answers.length > 0 || Object.keys(files).length > 0 || context.project !== undefined;
  if (!hasCode || questionOf(submission, answers)) return "build";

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
  if (prose === "") return canBeJudged ? "judge" : "build";
  // Words that are not understood may be a complaint, and a fix never passes the code as it is.
  return asksOf(prose) === "code" && !context.parent && canBeJudged ? "fix" : "build";
}

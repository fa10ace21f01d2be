import { syntaxOf } from "../../../languages/syntaxes.ts";
import type { CaseRequest } from "../../api/cases.ts";
import type { Kind } from "../../kinds/kind.ts";
import { KINDS } from "../../kinds/kinds.ts";
import { fixedPaths } from "../../patch/left-out.ts";
import { fileAt } from "../../patch/paths.ts";
import type { Files } from "../../record/files.ts";
import { CaseKind, type Intake, type Reading, RequestedKind } from "../../record/intake.ts";
import { Refusal } from "../../refusal.ts";
import { isSecretPath } from "../../secrets/secret-files.ts";
import { answersIn } from "./answers.ts";
import { joined } from "./blocks/blocks.ts";
import { tidy } from "./blocks/tidy.ts";
import { readCandidates } from "./candidates.ts";
import { reviewMaterials } from "./change.ts";
import { fragmentOf, inShapeOf } from "./fragment.ts";
import { defaultFile } from "./language.ts";
import { materialsOf } from "./materials.ts";
import { packagesOf } from "./packages.ts";
import { allowedPurposes, type Decision, purposeOf } from "./purpose.ts";
import { checkSize, type GivenFiles, readFiles } from "./request.ts";
import { subjectOf } from "./subject.ts";
import { type IntakeContext, type Submission, submissionOf } from "./submission.ts";
import { symptomOf } from "./symptom.ts";
import { userTestsOf } from "./user-tests.ts";

/** A request taken apart. Throws a `Refusal` for one that is empty or too large. */
export function takeApart(
  request: CaseRequest,
  context: IntakeContext,
): { submission: Submission; given: GivenFiles } {
  // The files of a project are opened for the request, and are not part of it.
  checkSize(context.project ? { ...request, files: {} } : request, context.project !== undefined);
  const given = readFiles(request.files ?? {}, context.formats ?? request.formats);
  const submission = submissionOf(tidy(request.task), given.files, request, context);
  checkNotEmpty(submission);
  return { submission, given };
}

/** Works out what a request asks for, with any model's reading. Throws a `Refusal` when it cannot be a case. */
export function readIntake(request: CaseRequest, context: IntakeContext = {}): Intake {
  const { submission, given } = takeApart(request, context);
  const { language } = submission;

  const decision = purposeOf(submission);
  const answers = answersIn(submission, decision.purpose);
  const name = CaseKind.safeParse(decision.purpose).data ?? "build";
  const kind = KINDS[name];
  const materials =
    kind.judges === "change"
      ? reviewMaterials(submission, answers)
      : materialsOf(submission, kind, answers);
  const subject = subjectOf(submission, name, materials);
  const own = { language, mainFile: subject.mainFile, files: materials.files };
  const { entry, examples, notes, isByModel } = userTestsOf(submission, materials, {
    ...own,
    ...subject,
    kind,
  });
  const formats = { ...context.parent?.intake.formats, ...given.formats };
  const { binaries, contents, project } = context;
  const fixed = project && fixedPaths(project);
  const target = { ...own, entry, formats, binaries, contents, fixed };
  const candidates = readCandidates(materials.candidates, target);
  const observed = examples.filter(({ meaning }) => meaning === "observed").map(({ body }) => body);

  const isBare = name === "build" && examples.length === 0 && entry.stub === null;
  const asks = asksOf(submission, decision, isBare && entry.name === null);
  const goal = request.goal ?? context.reading?.goal ?? submission.phrase?.goal ?? "clarity";
  // Examples with no code to show them can only be a task.
  const isTask = decision.by === "guess" && name === "build" && !isBare;
  const reading: Reading = {
    by: isTask ? "structure" : decision.by,
    others: allowedPurposes(submission).flatMap((other) =>
      other === (asks === "code" ? name : asks) ? [] : (RequestedKind.safeParse(other).data ?? []),
    ),
    otherLanguages: submission.languages.filter((other) => other !== language),
    isUnconfirmed: (context.reading?.isSmall && (!decision.isConfirmed || isByModel)) || undefined,
  };
  const inCandidates = (request.candidates ?? []).flatMap(({ files = {} }) => Object.keys(files));
  const imported = [
    own.files,
    { [defaultFile(language)]: entry.stub ?? "" },
    ...candidates.map(({ files }) => files),
  ];
  const symptom = kind.reproducesBug ? symptomOf(materials.task, own, observed) : null;
  const paste = materials.own.length > 0 ? request.task.replace(/^\uFEFF/, "") : "";
  const fragment = context.project ? undefined : fragmentOf({ ...own, symptom }, paste);
  const code = fileAt(own.files, own.mainFile);
  const isParents =
    code !== undefined && code === fileAt(context.parent?.files ?? {}, own.mainFile);
  const earlier = isParents && !context.project ? context.parent?.intake : undefined;
  return {
    kind: name,
    asks,
    goal: kind.needsGain ? goal : undefined,
    reading,
    renamedFrom: subject.renamedFrom,
    task:
      joined(asks === "code" ? materials.task : submission.blocks) ||
      defaultTask(kind, context, candidates.length),
    ...own,
    entry,
    formats,
    binaries,
    examples,
    symptom,
    isPasted: paste === "" ? earlier?.isPasted : true,
    fragment: earlier?.fragment ? inShapeOf(earlier.fragment, fragment) : fragment,
    ...tablesOf(submission, [own.files, ...candidates.map(({ files }) => files)]),
    candidates,
    packages: context.project ? [] : packagesOf(imported, submission),
    leftOut: [
      ...(context.project?.leftOut ?? []),
      ...given.leftOut,
      ...inCandidates.filter(isSecretPath).map((path) => ({ path, reason: "secret" as const })),
    ],
    notes: [...materials.notes, ...notes],
  };
}

function tablesOf(
  { language, blocks, context }: Submission,
  fileSets: Files[],
): Pick<Intake, "schema" | "fragment"> | undefined {
  const code = blocks.filter(({ kind, text }) => kind === "code" && !/^-- ?expect/m.test(text));
  return syntaxOf(language).tables?.schemaIn(
    [...code.map(({ text }) => text), ...fileSets.flatMap((files) => Object.values(files))],
    blocks.map(({ raw }) => raw).join("\n"),
    context.parent?.intake.schema,
  );
}

function checkNotEmpty({ blocks, request, context }: Submission): void {
  const { files = {}, tests = [], candidates = [] } = request;
  const hasText = [joined(blocks), ...tests, ...Object.values(files)].some(
    (text) => text.trim() !== "",
  );
  if (hasText || candidates.length > 0 || context.project) return;
  throw new Refusal(
    "empty_task",
    "The task is empty. Say what to build, or paste the code to fix or judge.",
  );
}

function defaultTask(kind: Kind, { project }: IntakeContext, candidates: number): string {
  if (kind.reproducesBug && project) return "Fix the failing tests.";
  return candidates > 1 ? "Which of these answers is right?" : kind.defaultTask;
}

/** `isBare` is a message with no example, stub or name, which may not ask for code at all. */
function asksOf(
  submission: Submission,
  { purpose, by }: Decision,
  isBare: boolean,
): Intake["asks"] {
  if (purpose === "question" || purpose === "why" || purpose === "chat") return purpose;
  const { prose, report, context, blocks, files } = submission;
  if (by === "request" || by === "model" || purpose !== "build") return "code";
  if (/^\W*thank(?:s| you)\W*$/i.test(prose) && blocks.length === 1) return "chat";
  if (by !== "guess" || !isBare || context.project || Object.keys(files).length > 0) return "code";
  // A traceback with no code can be explained, and cannot be run.
  if (report !== "" || /[?？]\s*$/.test(prose)) return "question";
  return prose.split(/\s+/).length < 3 && blocks.length === 1 ? "chat" : "code";
}

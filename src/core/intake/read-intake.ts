import type { CaseRequest } from "../api/cases.ts";
import type { Example, Intake } from "../record/intake.ts";
import { Refusal } from "../refusal.ts";
import { blankSecrets, isSecretPath } from "../secrets.ts";
import { answersIn } from "./answers.ts";
import { readCandidates } from "./candidates.ts";
import { examplesOf } from "./examples.ts";
import { givenTest } from "./examples/assertions.ts";
import { quotedAssertions } from "./failing-calls.ts";
import { asksOf } from "./intent.ts";
import { kindOf } from "./kind.ts";
import { defaultFile } from "./language.ts";
import { type Materials, materialsOf } from "./materials.ts";
import { joined } from "./message/blocks.ts";
import { ownDefinitions } from "./message/snippets.ts";
import { tidy, withPlainLineEnds } from "./message/tidy.ts";
import { packagesOf } from "./packages.ts";
import { checkSize, readFiles } from "./request.ts";
import { subjectOf } from "./subject.ts";
import { type IntakeContext, type Submission, submissionOf } from "./submission.ts";
import { type OwnCode, symptomOf } from "./symptom.ts";

const DEFAULT_TASKS = {
  build: "Write code that passes the tests.",
  fix: "Fix the code so that its tests pass.",
  judge: "Is this code right?",
};
const BLANKED = "Text that looked like a secret was blanked, and reaches no model.";

/** Works out what a request asks for, with no model. Throws a `Refusal` when it cannot be a case. */
export function readIntake(request: CaseRequest, context: IntakeContext = {}): Intake {
  checkSize(request);
  const given = readFiles(request.files ?? {}, context.formats);
  const submission = submissionOf(tidy(request.task), given.files, request, context);
  checkNotEmpty(submission);
  const { language } = submission;

  const answers = answersIn(submission);
  const kind = kindOf(submission, answers);
  const materials = materialsOf(submission, kind, answers);
  const { entry, mainFile } = subjectOf(submission, kind, materials);
  const own = { language, mainFile, files: materials.files };
  const candidates = readCandidates(materials.candidates, { ...own, entry });
  const { examples, notes } = allExamples(submission, materials, { ...own, entry, kind });
  const observed = examples.filter(({ meaning }) => meaning === "observed").map(({ body }) => body);

  const isOpen = kind === "build" && examples.length === 0 && entry.stub === null && !request.kind;
  const asks = isOpen ? asksWithoutExamples(submission, materials) : "code";
  const inCandidates = (request.candidates ?? []).flatMap(({ files = {} }) => Object.keys(files));
  const imported = [
    own.files,
    { [defaultFile(language)]: entry.stub ?? "" },
    ...candidates.map(({ files }) => files),
  ];
  return withoutSecrets({
    kind,
    asks,
    task:
      joined(asks === "code" ? materials.task : submission.blocks) ||
      defaultTask(kind, context, candidates.length),
    ...own,
    entry,
    formats: { ...context.parent?.intake.formats, ...given.formats },
    examples,
    symptom: kind === "fix" ? symptomOf(materials.task, own, observed) : null,
    candidates,
    packages: context.project ? [] : packagesOf(imported),
    leftOut: [
      ...(context.project?.leftOut ?? []),
      ...given.leftOut,
      ...inCandidates.filter(isSecretPath).map((path) => ({ path, reason: "secret" as const })),
    ],
    notes: [...materials.notes, ...notes],
  });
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

function defaultTask(kind: Intake["kind"], { project }: IntakeContext, candidates: number): string {
  if (kind === "fix" && project) return "Fix the failing tests.";
  return candidates > 1 ? "Which of these answers is right?" : DEFAULT_TASKS[kind];
}

function asksWithoutExamples({ prose, report }: Submission, { files }: Materials): Intake["asks"] {
  // A traceback with no code can be explained, and cannot be run.
  return report !== "" && Object.keys(files).length === 0 ? "question" : asksOf(prose);
}

function allExamples(
  { request, report }: Submission,
  materials: Materials,
  facts: OwnCode & Pick<Intake, "entry" | "kind">,
): { examples: Example[]; notes: string[] } {
  const { language, entry, kind, files, mainFile } = facts;
  const names = ownDefinitions(files[mainFile] ?? "", language).flatMap((each) => each.names);
  const setting = { language, entry, names, reportsBug: kind === "fix" };
  const read = examplesOf([...materials.own, ...materials.task], setting);
  const tests = (request.tests ?? []).filter((test) => test.trim() !== "");
  const given = tests.map((test) => givenTest(withPlainLineEnds(test), language));
  const known = new Set(given.map((body) => JSON.stringify(body)));
  const others = read.examples.filter(
    ({ meaning, body }) => meaning !== "wanted" || !known.has(JSON.stringify(body)),
  );
  for (const { body } of others) known.add(JSON.stringify(body));
  const quoted = quotedAssertions(report, facts).filter((body) => !known.has(JSON.stringify(body)));
  const asWanted = (body: Example["body"]): Example => ({ meaning: "wanted", body });
  return {
    examples: [...given.map(asWanted), ...others, ...quoted.map(asWanted)],
    notes: read.notes,
  };
}

/** Blanks last and everywhere, so that patches were applied to the text that they were made for. */
function withoutSecrets(intake: Intake): Intake {
  let wasBlanked = false;
  const clean = JSON.parse(JSON.stringify(intake), (_, value: unknown) => {
    const blanked = typeof value === "string" ? blankSecrets(value) : value;
    wasBlanked ||= blanked !== value;
    return blanked;
  }) as Intake;
  return wasBlanked ? { ...clean, notes: [...clean.notes, BLANKED] } : clean;
}

import type { ResultOf, SpecOf } from "../core/record/check.ts";
import type { Cell } from "../core/record/evidence.ts";
import type { Symptom } from "../core/record/intake.ts";
import { outline } from "../core/source/definitions.ts";
import { showTest } from "../core/source/show-test.ts";
import { cellReader } from "./batch/cell.ts";
import { runBatch, type Trial } from "./batch/run-batch.ts";
import { openSite, type Site, sourcesOf } from "./batch/site.ts";
import type { CheckContext } from "./context.ts";
import { LANGUAGES } from "./languages/index.ts";
import { isRunnable, type RunnableBody } from "./languages/language.ts";
import { diagnose } from "./reproduction/diagnosis.ts";
import { projectAttempts } from "./reproduction/project-attempts.ts";
import { showsSymptom } from "./reproduction/symptom.ts";

const MOST_ATTEMPTS = 20;
/** How many times an attempt runs in each round, for as long as it is in doubt. */
const ROUNDS = [1, 1, 3, 5];
const INTERMITTENT = /sometimes|intermittent|flaky|occasional|random|now and then|\brace\b/i;
const READS_INPUT = /\binput\(|\bstdin\b|\bargv\b|readFileSync\(\s*0/;
const AS_PROGRAM: RunnableBody = { form: "program", stdin: "" };

type Attempts = ResultOf<"reproduce">["attempts"];

interface Attempt {
  body: RunnableBody;
  /** What the body expects is the wrong result that the user saw. */
  isObserved: boolean;
  failures: number;
  cell?: Cell;
}

/** Tries to make the reported failure happen in the untouched code. */
export async function reproduce(
  spec: SpecOf<"reproduce">,
  context: CheckContext,
): Promise<ResultOf<"reproduce">> {
  const attempts = await projectAttempts(spec, context);
  if (!spec.baseline || LANGUAGES.has(spec.workspace.language)) {
    attempts.push(...(await snippetAttempts(spec, context, attempts)));
  }
  const shown = attempts.filter(({ reproduces }) => reproduces).map(({ cell }) => cell);
  const clearest = shown.find(({ behaviour }) => behaviour.exception?.frames.length) ?? shown[0];
  return { type: "reproduce", attempts, diagnosis: clearest ? diagnose(clearest) : null };
}

async function snippetAttempts(
  spec: SpecOf<"reproduce">,
  context: CheckContext,
  earlier: Attempts,
): Promise<Attempts> {
  const site = await openSite(spec.workspace, context);
  const given = [...spec.symptom.calls, ...spec.tests].filter(isRunnable);
  const attempts = [...Map.groupBy(given, (body) => JSON.stringify(body)).values()]
    .flatMap(([body]) => body ?? [])
    .slice(0, MOST_ATTEMPTS)
    .map((body) => ({ body, isObserved: spec.symptom.calls.includes(body), failures: 0 }));
  const results = await tryAll(attempts, spec, site);

  const tried = [...earlier, ...results];
  const isSettled = tried.some(({ reproduces, body }) => reproduces || body.form === "program");
  if (isSettled || !Object.hasOwn(site.files, site.mainFile)) return results;
  const whole = await tryAll([{ body: AS_PROGRAM, isObserved: false, failures: 0 }], spec, site);
  return [...results, ...whole.filter(({ reproduces }) => reproduces || tried.length === 0)];
}

async function tryAll(
  attempts: Attempt[],
  spec: SpecOf<"reproduce">,
  site: Site,
): Promise<Attempts> {
  const cellOf = cellReader(site, {});
  const isIntermittent = INTERMITTENT.test(spec.symptom.text);
  let open = attempts;
  for (const times of ROUNDS) {
    const runs = open.flatMap((attempt) => Array.from({ length: times }, () => attempt));
    const trials = await runBatch(site, {
      files: {},
      bodies: runs.map(({ body }) => body),
      fresh: true,
    });
    for (const [index, trial] of trials.entries()) {
      const attempt = runs[index];
      if (!attempt) continue;
      const cell = cellOf(trial);
      const isSeenAgain = attempt.isObserved && cell.status === "pass";
      const fails = isSeenAgain || failsAsReported(attempt, trial, cell, spec, site);
      if (fails) attempt.failures++;
      if (!fails && attempt.cell) continue;
      attempt.cell = attempt.isObserved ? cellOf({ ...trial, body: bare(trial.body) }) : cell;
    }
    open = open.filter(
      ({ failures, cell }) =>
        failures === 1 || (failures === 0 && isIntermittent && cell?.status !== "timeout"),
    );
  }
  return attempts.flatMap(({ body, isObserved, cell, failures }) =>
    cell ? { body: isObserved ? bare(body) : body, cell, reproduces: failures >= 2 } : [],
  );
}

/** Kept as a test, a call must not expect the wrong value that it once gave. */
function bare(body: RunnableBody): RunnableBody {
  if (body.form === "program") return { form: "program", stdin: body.stdin };
  return body.form === "call" ? { form: "call", setup: body.setup, call: body.call } : body;
}

function failsAsReported(
  { body, isObserved }: Attempt,
  { report }: Trial,
  cell: Cell,
  { symptom, workspace }: SpecOf<"reproduce">,
  site: Site,
): boolean {
  if (isObserved && body.form === "call" && body.expected !== undefined) return false;
  if (isObserved && cell.status === "wrong") return false;
  if (body.form === "program" && lacksInput(body.stdin, symptom, site)) return false;
  const isWholeFile = body.form === "program" || report.stage === "load";
  if (!isWholeFile && !workspace.projectId && !usesCode(body, workspace.language, site)) {
    return false;
  }
  const { exception } = cell.behaviour;
  const isOwn = isWholeFile || report.ending !== "finished" || Boolean(exception?.frames.length);
  const types = report.exception?.types ?? [exception?.type ?? ""];
  return showsSymptom({ cell, types, isOwn }, symptom);
}

/** A program that is given none of the input that it reads fails for that reason alone. */
function lacksInput(stdin: string, symptom: Symptom, site: Site): boolean {
  return stdin === "" && !symptom.error && READS_INPUT.test(site.files[site.mainFile] ?? "");
}

/** An attempt that names nothing of the user's can only fail by itself. */
function usesCode(body: RunnableBody, language: string, site: Site): boolean {
  const words = new Set(showTest(body, language).match(/[\p{ID_Continue}$]+/gu));
  return Object.entries(sourcesOf(site, {})).some(([path, source]) => {
    const names = outline(language, source).flatMap((statement) => statement.names);
    return [...names, path.replace(/^.*\/|\.\w+$/g, "")].some((name) => words.has(name));
  });
}

import type { ResultOf, SpecOf } from "../core/record/check.ts";
import type { Cell } from "../core/record/evidence.ts";
import type { Symptom } from "../core/record/intake.ts";
import { mayBeCompileError } from "../core/source/compiling.ts";
import { outline } from "../core/source/definitions.ts";
import { hasParser } from "../core/source/language.ts";
import { showTest } from "../core/source/show-test.ts";
import { cellReader } from "./batch/cell.ts";
import type { Repeated } from "./batch/repeats.ts";
import type { Report } from "./batch/report.ts";
import { runBatch } from "./batch/run-batch.ts";
import { openSite, type Site, sourcesOf } from "./batch/site.ts";
import type { CheckContext } from "./context.ts";
import { LANGUAGES } from "./languages/index.ts";
import { isRunnable, type RunnableBody } from "./languages/language.ts";
import { compilingAttempt } from "./reproduction/compiling.ts";
import {
  dependsOnZone,
  firstImports,
  inZone,
  OTHER_ZONES,
  runsFor,
} from "./reproduction/conditions.ts";
import { diagnose } from "./reproduction/diagnosis.ts";
import { projectAttempts } from "./reproduction/project-attempts.ts";
import { CIRCULAR, showsSymptom } from "./reproduction/symptom.ts";

const MOST_ATTEMPTS = 20;
const MOST_REPEATED = 4;
const INTERMITTENT = /sometimes|intermittent|flaky|occasional|random|now and then|\brace\b/i;
const READS_INPUT =
  /\binput\(|\b[sS]tdin\b|\bargv\b|readFileSync\(\s*0|\bfmt\.Scan|\bos\.Args|\bSystem\.in\b|\bargs[[(]|[ "]\$\{?[1@]|\bread -/;
const AS_PROGRAM: RunnableBody = { form: "program", stdin: "" };

type Attempts = ResultOf<"reproduce">["attempts"];

interface Attempt {
  body: RunnableBody;
  /** What the body expects is the wrong result that the user saw. */
  isObserved: boolean;
  failures: number;
  /** From a run that failed, if any did. */
  report?: Report;
  rate?: Cell["rate"];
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
  const { language, projectId } = spec.workspace;
  const mayNotCompile = mayBeCompileError(language, spec.symptom, projectId === undefined);
  const compiling = mayNotCompile ? await compilingAttempt(site, language) : [];
  if (compiling.length > 0) return compiling;

  const imports = CIRCULAR.test(spec.symptom.text) ? firstImports(Object.keys(site.files)) : [];
  const given = [...spec.symptom.calls, ...spec.tests, ...imports].filter(isRunnable);
  const attempts = [...Map.groupBy(given, (body) => JSON.stringify(body)).values()]
    .flatMap(([body]) => body ?? [])
    .slice(0, MOST_ATTEMPTS)
    .map((body) => ({ body, isObserved: spec.symptom.calls.includes(body), failures: 0 }));
  const results = await tryAll(structuredClone(attempts), spec, site);
  if (![...earlier, ...results].some(({ reproduces }) => reproduces)) {
    results.push(...(await inOtherZones(attempts, spec, site)));
  }

  const tried = [...earlier, ...results];
  const isSettled = tried.some(({ reproduces, body }) => reproduces || body.form === "program");
  if (isSettled || !Object.hasOwn(site.files, site.mainFile)) return results;
  const whole = await tryAll([{ body: AS_PROGRAM, isObserved: false, failures: 0 }], spec, site);
  return [...results, ...whole.filter(({ reproduces }) => reproduces || tried.length === 0)];
}

/** The user's machine may not be where the bug was seen. */
async function inOtherZones(
  attempts: Attempt[],
  spec: SpecOf<"reproduce">,
  site: Site,
): Promise<Attempts> {
  const { language } = spec.workspace;
  if (!dependsOnZone(language, Object.values(sourcesOf(site, {})))) return [];
  for (const zone of OTHER_ZONES) {
    const moved = attempts.flatMap((attempt) => {
      const body = inZone(attempt.body, zone, language);
      return body ? { ...attempt, body } : [];
    });
    const shown = (await tryAll(moved, spec, site)).filter(({ reproduces }) => reproduces);
    if (shown.length > 0) return shown;
  }
  return [];
}

async function tryAll(
  attempts: Attempt[],
  spec: SpecOf<"reproduce">,
  site: Site,
): Promise<Attempts> {
  const cellOf = cellReader(site, {});
  /** Returns how many of the trial's runs showed the symptom. */
  const hear = (attempt: Attempt, { body, report, repeats = [] }: Repeated): number => {
    const reports = body.runs ? [report, ...repeats] : [report];
    const failing = reports.filter((each) => {
      const cell = cellOf({ body, report: each });
      const isSeenAgain = attempt.isObserved && cell.status === "pass";
      return isSeenAgain || failsAsReported(attempt, each, cell, spec, site);
    });
    attempt.failures += failing.length;
    attempt.report = failing[0] ?? attempt.report ?? report;
    return failing.length;
  };
  const runAlone = async (chosen: Attempt[]): Promise<void> => {
    const bodies = chosen.map(({ body }) => body);
    const trials = await runBatch(site, { files: {}, bodies, fresh: true });
    chosen.forEach((attempt, index) => trials[index] && hear(attempt, trials[index]));
  };
  await runAlone(attempts);
  await runAlone(attempts.filter(({ failures }) => failures === 1));

  const isIntermittent = INTERMITTENT.test(spec.symptom.text);
  const doubtful = attempts
    .filter(({ failures, report }) => failures === 1 || isIntermittent || report?.drew)
    .toSorted((first, second) => second.failures - first.failures);
  for (const attempt of doubtful.slice(0, MOST_REPEATED)) {
    const { body, report } = attempt;
    if (!report || body.runs || (report.ending === "timeout" && attempt.failures !== 1)) continue;
    const repeated = { ...body, runs: runsFor(body, report) };
    const [trial]: Repeated[] = await runBatch(site, { files: {}, bodies: [repeated] });
    const failed = trial ? hear(attempt, trial) : 0;
    const runs = 1 + (trial?.repeats?.length ?? 0);
    if (attempt.failures < 2 || failed === runs) continue;
    attempt.rate = { failed, runs };
    attempt.body = repeated;
  }

  return attempts.flatMap(({ body: tried, isObserved, report, failures, rate }) => {
    if (!report) return [];
    const body = isObserved ? bare(tried) : tried;
    const cell = { ...cellOf({ body, report }), ...(rate && { rate }) };
    return { body, cell, reproduces: failures >= 2 };
  });
}

/** Kept as a test, a call must not expect the wrong value that it once gave. */
function bare(body: RunnableBody): RunnableBody {
  const { runs } = body;
  if (body.form === "program") return { form: "program", stdin: body.stdin, runs };
  return body.form === "call" ? { form: "call", setup: body.setup, call: body.call, runs } : body;
}

function failsAsReported(
  { body, isObserved }: Attempt,
  report: Report,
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
  if (!hasParser(language)) return true;
  const words = new Set(showTest(body, language).match(/[\p{ID_Continue}$]+/gu));
  return Object.entries(sourcesOf(site, {})).some(([path, source]) => {
    const names = outline(language, source).flatMap((statement) => statement.names);
    return [...names, path.replace(/^.*\/|\.\w+$/g, "")].some((name) => words.has(name));
  });
}

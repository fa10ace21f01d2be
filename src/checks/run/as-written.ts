import { PATIENT_TEST_MS } from "../../core/record/time-limits.ts";
import type { Test } from "../../core/record/test.ts";
import { isStandardModule } from "../../core/source/definitions.ts";
import { writtenSource } from "../../core/source/show-test.ts";
import { SETS_TIME } from "../../core/source/staging.ts";
import { languageOf } from "../../languages/index.ts";
import type { RunnableBody } from "../../languages/language.ts";
import { install } from "../project/install-step.ts";
import type { Repeated } from "./repeats.ts";
import type { Report } from "../../languages/report.ts";
import { isAnalysed } from "../../languages/syntaxes.ts";
import { runBatch } from "./run-batch.ts";
import type { Batch } from "./batch.ts";
import { type PreparedWorkspace, sourcesOf } from "./prepared-workspace.ts";

const WAITS = /\b(?:sleep|setTimeout|setInterval|Timer|timers)\b/;

/** Marks a test with what the runners need to know of where it came from. */
export function markedBody(
  { origin, prose }: Test,
  body: RunnableBody,
  language: string,
): RunnableBody {
  if (prose !== undefined || (origin !== "user" && origin !== "juror")) return body;
  return {
    ...body,
    isUsers: origin === "user" || undefined,
    isExact: !isAnalysed(language) || undefined,
  };
}

/** Runs a batch so that nothing of ours passes a test that fails when the user runs it. */
export async function runAsWritten(prepared: PreparedWorkspace, batch: Batch): Promise<Repeated[]> {
  const trials = await withPatience(prepared, batch);
  const language = languageOf(prepared.mainFile) ?? "";
  if (!prepared.harness || !isAnalysed(language)) return trials;

  // The user has no harness, so a test of theirs that passed must pass without it.
  const passed = trials.filter(
    ({ body, report }) => body.isUsers && writtenSource(body) !== undefined && hasEndedWell(report),
  );
  const bodies = passed.map(({ body }) => body);
  const bare = await withPatience({ ...prepared, harness: undefined }, { ...batch, bodies });
  return trials.map((trial) => {
    const alone = bare[passed.indexOf(trial)];
    if (!alone || hasEndedWell(alone.report)) return trial;
    const missing = /([\w$]+)'? is not defined/.exec(alone.report.exception?.message ?? "")?.[1];
    const forgetsImport = missing !== undefined && isStandardModule(missing, language);
    if (forgetsImport) return alone;
    return {
      ...trial,
      report: { ...trial.report, blocked: "It passes only with the tester's stubs." },
    };
  });
}

function hasEndedWell({ ending, exception, blocked }: Report): boolean {
  return ending === "finished" && !exception && !blocked;
}

async function withPatience(prepared: PreparedWorkspace, batch: Batch): Promise<Repeated[]> {
  const trials = await withTestRunner(prepared, batch);
  if (!batch.isPatient) return trials;
  for (const [index, { body, report }] of trials.entries()) {
    if (!body.isUsers || report.ending !== "timeout") continue;
    const alone = { ...batch, bodies: [body], timeoutMs: PATIENT_TEST_MS };
    const [again] = await withTestRunner(prepared, alone);
    if (!again || again.report.ending === "timeout") break;
    trials[index] = again;
  }
  return trials;
}

async function withTestRunner(prepared: PreparedWorkspace, batch: Batch): Promise<Repeated[]> {
  const trials = await inRealTime(prepared, batch);
  const lacking = trials.filter(({ report }) => report.lacksRunner);
  const { testRunner } = prepared.language;
  const layer = testRunner && lacking.length > 0 && (await install(testRunner, prepared.sandbox));
  if (!layer || "fault" in layer) return trials;
  const bodies = lacking.map(({ body }) => body);
  const again = await inRealTime(
    { ...prepared, layers: [layer, ...prepared.layers] },
    { ...batch, bodies },
  );
  return trials.map((trial) => again[lacking.indexOf(trial)] ?? trial);
}

/**
 * Virtual time could hide a race or a missed deadline, so a user's test of code that waits gets the
 * real clock. Only one that outlasts our own limit, and sets no limit itself, is tried in virtual time.
 */
async function inRealTime(prepared: PreparedWorkspace, batch: Batch): Promise<Repeated[]> {
  const codeWaits = Object.values(sourcesOf(prepared, batch.files)).some((text) =>
    WAITS.test(text),
  );
  const isTimed = (body: RunnableBody): boolean => {
    const source = writtenSource(body);
    if (!body.isUsers || source === undefined || SETS_TIME.test(source)) return false;
    return codeWaits || WAITS.test(source);
  };
  const timed =
    prepared.realTime || SETS_TIME.test(prepared.harness ?? "") ? [] : batch.bodies.filter(isTimed);
  const real = await runBatch(
    { ...prepared, realTime: true },
    { ...batch, bodies: timed, givesUp: false },
  );
  const settled = real.filter(
    ({ body, report }) =>
      report.ending !== "timeout" || /timeout\s*:/.test(writtenSource(body) ?? ""),
  );
  const settledAs = (body: RunnableBody): Repeated | undefined =>
    settled.find((trial) => trial.body === body);
  const rest = await runBatch(prepared, {
    ...batch,
    bodies: batch.bodies.filter((body) => !settledAs(body)),
  });
  return batch.bodies.flatMap((body) => settledAs(body) ?? rest.shift() ?? []);
}

import { hashText } from "../../core/hash.ts";
import { clipped } from "../../core/present/text.ts";
import type { Behaviour, Cell } from "../../core/record/evidence.ts";
import type { Files } from "../../core/record/files.ts";
import { writtenSource } from "../../core/source/show-test.ts";
import type { RunnableBody } from "../../languages/language.ts";
import { exceptionOf } from "./exception.ts";
import { type Repeated, varies } from "./repeats.ts";
import type { Report } from "../../languages/report.ts";
import { type PreparedWorkspace, sourcesOf } from "./prepared-workspace.ts";
import { canonical, isOpaque, sameValue, type Value } from "../../languages/value.ts";

const SHOWN_CHARACTERS = 1000;
const KEY_CHARACTERS = 16;
const FAILURES: Cell["status"][] = ["wrong", "crash", "timeout"];
const MISSING_CODE = /is not defined|is not a (function|constructor)|has no attribute/;

/** Gives a function that compares what a proposal did with what each test wants. */
export function cellReader(prepared: PreparedWorkspace, files: Files): (trial: Repeated) => Cell {
  const answering = Object.values(sourcesOf(prepared, files))
    .flatMap((source) => prepared.language.signatures(source))
    .filter(({ returnsValue }) => returnsValue);

  const readOne = (body: RunnableBody, report: Report): Cell => {
    const ms = Math.round(report.ms * 10) / 10;
    const { tally } = report;
    const isAllSkipped = tally && tally.passed + tally.failed === 0 && !report.exception;
    const blocked = report.blocked ?? (isAllSkipped ? "Every test in it was skipped." : undefined);
    if (blocked) {
      const blockedBy = report.blocked ? report.blockedBy : "test";
      return { ...blockedCell(cut(blocked), ms), blockedBy };
    }
    const status = statusOf(body, report, behaviourOf(report, prepared));
    const behaviour = behaviourOf(asCall(body, report), prepared);
    const nothingIsAnswer =
      body.form === "call" &&
      (body.expected !== undefined || answering.some(({ name }) => body.call.includes(`${name}(`)));
    const key = keyOf(body, report, behaviour, nothingIsAnswer);
    return {
      status,
      behaviour,
      key,
      ms,
      ...(tally && { tally }),
      ...(report.canned && { canned: report.canned }),
    };
  };

  return (trial) => {
    const { body, report, repeats } = trial;
    const first = readOne(body, report);
    if (!repeats) return first;
    const cells = [first, ...repeats.map((other) => readOne(body, other))];
    const failures = cells.filter(({ status }) => FAILURES.includes(status));
    // A test that names its seed is about that seed alone.
    const isPinned =
      !body.runs &&
      (writtenSource(body) ?? (body.form === "call" ? body.setup : ""))?.includes("world.seed(");
    const cell = isPinned ? first : (failures[0] ?? first);
    const key = varies(trial) && !cell.behaviour.exception ? null : cell.key;
    if (!body.runs) return { ...cell, key };
    return { ...cell, key, rate: { failed: failures.length, runs: cells.length } };
  };
}

/** The cell of a test that could not be run, with the cause. */
export function blockedCell(message: string, ms: number, type = "Blocked"): Cell {
  const exception = { type, message, frames: [], deliberate: false };
  return { status: "blocked", behaviour: { exception }, key: null, ms };
}

/** A test about one call shows what that call did, and not what its assertion made of it. */
export function asCall(body: RunnableBody, report: Report): Report {
  const { value, raised, exception } = report;
  if (body.form !== "call" || body.source === undefined) return report;
  if (raised) return { ...report, exception: raised };
  const isExplained = exception?.assertion && !exception.doubt;
  return value && isExplained ? { ...report, exception: undefined } : report;
}

function cut(text: string): string {
  return clipped(text, SHOWN_CHARACTERS);
}

/** Trailing white space, on a line or at the end, is no difference. */
function tidied(output = ""): string {
  return output
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .trimEnd();
}

function changedArguments({ before = [], after = [] }: Report): Value[] | null {
  return before.map(canonical).join() === after.map(canonical).join() ? null : after;
}

function behaviourOf(report: Report, prepared: PreparedWorkspace): Behaviour {
  const write = (value: Value): string => prepared.language.write(value);
  const behaviour: Behaviour = {};
  const changed = changedArguments(report);
  const exception = exceptionOf(report, prepared);
  if (report.value) behaviour.value = cut(write(report.value));
  if (changed) behaviour.arguments = cut(changed.map(write).join(", "));
  if (report.output) behaviour.output = cut(report.output);
  if (Object.keys(report.files ?? {}).length > 0) behaviour.files = report.files;
  if (exception) behaviour.exception = { ...exception, message: cut(exception.message) };
  const { mismatch } = report.exception ?? {};
  if (exception && mismatch && ![mismatch.value, mismatch.expected].some(isOpaque)) {
    const [value, expected] = [cut(write(mismatch.value)), cut(write(mismatch.expected))];
    if (value !== expected) behaviour.mismatch = { call: cut(mismatch.call), value, expected };
  }
  return behaviour;
}

function statusOf(body: RunnableBody, report: Report, behaviour: Behaviour): Cell["status"] {
  if (report.ending === "timeout") return "timeout";
  if (report.ending === "skipped") return "fault";
  if (body.form === "script" || writtenSource(body) !== undefined)
    return writtenStatus(report, behaviour);
  const raises = body.form === "call" ? body.raises : undefined;
  if (behaviour.exception) {
    if (raises !== undefined && raisedAsWanted(raises, report)) return "pass";
    return isRaisedByTest(report) ? "wrong" : "crash";
  }

  const holds: boolean[] = [];
  if (raises !== undefined) holds.push(false);
  if (body.prints !== undefined) {
    holds.push(!report.outputDigest && tidied(report.output) === tidied(body.prints));
  }
  if (body.form === "call" && body.expected !== undefined) {
    const { value, expected } = report;
    holds.push(
      value !== undefined && expected !== undefined && sameValue(value, expected, body.isExact),
    );
  }
  if (holds.length === 0) return "ran";
  return holds.includes(false) ? "wrong" : "pass";
}

/** The language has judged it. A function that is missing has not raised what a test wants. */
function writtenStatus(report: Report, behaviour: Behaviour): Cell["status"] {
  const { raised } = report;
  const isAfterCall = report.value !== undefined && report.exception?.frames.length === 0;
  if (behaviour.exception)
    return (isRaisedByTest(report) || isAfterCall) && !raised ? "wrong" : "crash";
  return raised?.frames.length === 0 && MISSING_CODE.test(raised.message) ? "crash" : "pass";
}

/** An assertion failed, or the call returned and the expected value could not be worked out. */
function isRaisedByTest({ ending, stage, exception }: Report): boolean {
  if (ending !== "finished" || !exception) return false;
  return exception.assertion || (stage === "expected" && exception.frames.length === 0);
}

/** A function that is missing, or a file that does not load, has not raised what a test wants. */
function raisedAsWanted(raises: string, { ending, stage, exception }: Report): boolean {
  if (ending !== "finished" || stage !== "call" || !exception) return false;
  const { types, frames, message } = exception;
  if (frames.length === 0 && MISSING_CODE.test(message)) return false;
  const names: string[] =
    raises.replace(/(?<=\w)(?::(?!:)|\()[^]*/, "").match(/[\w$]+(?![\w$.])/g) ?? [];
  const isAny = names.length === 0 || names.includes("Error") || names.includes("Exception");
  if (isAny) return frames.length > 0 && !types.includes("SystemExit");
  return names.some((name) => types.includes(name));
}

function keyOf(
  body: RunnableBody,
  report: Report,
  behaviour: Behaviour,
  nothingIsAnswer: boolean,
): string | null {
  if (behaviour.exception) return `!${behaviour.exception.type}`;
  if (report.ending !== "finished") return null;
  const { value, outputDigest } = report;
  const changed = changedArguments(report);
  if (value && isOpaque(value)) return null;

  const hasValue = value !== undefined && (value.kind !== "nothing" || nothingIsAnswer);
  const hasEffect = behaviour.arguments ?? behaviour.output ?? behaviour.files;
  if (!hasValue && !hasEffect && body.form !== "script") return null;
  const parts = [
    value && canonical(value),
    changed?.map(canonical),
    outputDigest ?? tidied(report.output),
    behaviour.files,
  ];
  return hashText(JSON.stringify(parts)).slice(0, KEY_CHARACTERS);
}

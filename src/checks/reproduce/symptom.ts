import { NETWORK_ERROR } from "../run/exception.ts";
import type { SpecOf } from "../../core/record/check.ts";
import type { Symptom } from "../../core/record/intake.ts";
import type { Miss } from "../../core/record/reproduction.ts";
import { absentData, ignoresCode, otherSubject, wrongCall } from "./mistakes.ts";
import { lineAt, placingOf } from "./reported-place.ts";
import { differenceFrom, type NamedError } from "./same-error.ts";
import { INPUT, isAboutLack, type Lack, lackIn, NETWORK, READS_INPUT, showLack } from "./set-up.ts";
import { sourceOf, type Trial } from "./trial.ts";

export const CIRCULAR = /circular|cyclic|import cycle|before initialization/i;
const DOES_NOT_LOAD = /^(Syntax|Compile|Indentation|Tab|Import)Error$/;
const CRASHES =
  /(?<!\b(?:should|must|to|not|n['’]t|never|no) (?:\w+ )?)\b(?:crash\w*|panics|throws|raises|exception|blows up)\b/i;
const MISBEHAVES =
  /\b(?:returns|gives|prints|outputs|shows|wrong\w*|incorrect\w*|instead of|off by)\b/i;
const FAILS = /\b(?:error|fail\w*|breaks?|broken|dies)\b/i;

/** What the user said went wrong, and whether a juror wrote the attempts. */
export type Claim = Pick<SpecOf<"reproduce">, "symptom" | "byJuror">;

export function isAssertion({ type, message }: NamedError): boolean {
  return /Assert/.test(type) || message.startsWith("expect(");
}

/** The message stands after the error's type in some output, which says nothing else about it. */
export function isQuoted(error: NamedError, message: string): boolean {
  const raised = { types: [error.type], message, line: "", deliberate: false };
  return differenceFrom(error, { ...raised, placing: "unknown" }) === undefined;
}

const setUp = (reason: string): Miss => ({ kind: "set_up", reason });
const other = (reason: string): Miss => ({ kind: "other", reason });

/** Why a trial that failed does not show the reported bug. Nothing if it does. */
export function missOf(trial: Trial, claim: Claim): Miss | undefined {
  const { cell, isOwn } = trial;
  const { error, hangs } = claim.symptom;
  if (ignoresCode(trial)) return setUp("It fails whatever the code does.");
  if (cell.status === "timeout") return hangs ? undefined : other("The report describes no hang.");
  if (cell.status === "crash" && !isOwn) {
    return setUp("The error comes from the attempt itself, and not from the code.");
  }
  if (error && !isAssertion(error)) return missOfError(trial, claim, error);

  const words = claim.byJuror?.task ?? claim.symptom.text;
  const lack =
    lackOf(trial) ?? (claim.byJuror || trial.body.form === "program" ? absentIn(trial) : undefined);
  if (lack && !isAboutLack(words, lack)) return setUp(showLack(lack));
  const { type = "", message = "" } = cell.behaviour.exception ?? {};
  if (hangs) {
    // A loop that never ends may fill the memory or the output before its time is up.
    return /^(Memory|Output)Limit$/.test(type)
      ? undefined
      : other("The report describes a hang, and this ends.");
  }
  if (
    cell.status === "crash" &&
    DOES_NOT_LOAD.test(type) &&
    !(CIRCULAR.test(words) && CIRCULAR.test(message))
  ) {
    if (!/JSON/.test(message))
      return setUp("The code does not load here, and the report does not say that.");
  }
  if (cell.status === "crash" && error) return missOfError(trial, claim, error);
  return claim.byJuror && trial.body.form !== "program"
    ? missOfGuess(trial, claim.symptom, words)
    : undefined;
}

export function lackOf({ cell, sources, message }: Trial): Lack | undefined {
  const { exception } = cell.behaviour;
  if (!exception) return undefined;
  const lack = lackIn(exception, lineAt(sources, exception.frames.at(-1)));
  return lack ?? (NETWORK_ERROR.test(message) ? { nouns: NETWORK } : undefined);
}

/** Code may hide that it lacks its data or its input, and then give a wrong result for that reason alone. */
function absentIn(trial: Trial): Lack | undefined {
  const { body, cell, sources } = trial;
  const hasNoInput = body.form === "program" && body.stdin === "";
  if (hasNoInput && READS_INPUT.test(Object.values(sources.files).join("\n"))) {
    return { nouns: INPUT };
  }
  return cell.status === "wrong" || cell.behaviour.exception?.type === "Exit"
    ? absentData(trial)
    : undefined;
}

function missOfError(trial: Trial, { symptom }: Claim, error: NamedError): Miss | undefined {
  const { status, behaviour } = trial.cell;
  const { exception } = behaviour;
  if (status === "wrong" || !exception) {
    // A test that ran the code in another process can only quote its error.
    const quoted = exception?.message.split(`\n${error.type}: `)[1];
    if (quoted && isQuoted(error, quoted)) return undefined;
    return other(`The code raises no ${error.type} here. It only fails what the attempt expects.`);
  }
  if (exception.type === "MemoryLimit" && /memory/i.test(`${error.type} ${error.message}`))
    return undefined;

  const frame = exception.frames.at(-1);
  const placing = placingOf(frame, symptom, trial.sources);
  const difference = differenceFrom(error, {
    ...exception,
    types: trial.types,
    message: trial.message,
    line: lineAt(trial.sources, frame),
    placing,
  });
  const lack = lackOf(trial);
  if (!lack) return difference === undefined ? undefined : other(difference);
  // An IndexError for want of arguments is not the report's IndexError, unless the report points at it.
  const isPointedAt = lack.name
    ? error.message === ""
      ? lackIn(error, "") !== undefined || symptom.text.includes(lack.name)
      : error.message.includes(lack.name.replace(/.*\//, ""))
    : lackIn(error, "") !== undefined || isAboutLack(symptom.text, lack);
  const isReported = difference === undefined && (placing === "same line" || isPointedAt);
  return isReported ? undefined : setUp(showLack(lack));
}

/** The report names no error, so a juror's attempt is held to whatever else it says. */
function missOfGuess(trial: Trial, { calls }: Symptom, words: string): Miss | undefined {
  const { status, behaviour } = trial.cell;
  const mistake = wrongCall(trial, words) ?? otherSubject(trial, words);
  if (mistake) return setUp(mistake);
  const [crashes, misbehaves] = [CRASHES.test(words), MISBEHAVES.test(words)];
  if (status === "crash") {
    const isOnlyWrong = misbehaves && !crashes && !FAILS.test(words);
    return isOnlyWrong
      ? other("The report describes a wrong result, and this is a crash.")
      : undefined;
  }
  if (crashes && !misbehaves) {
    return setUp(
      "The report describes a crash. The code does not crash here, and only fails what a juror expects.",
    );
  }
  const seen = calls.flatMap((call) =>
    call.form === "call" && call.expected !== undefined ? [call] : [],
  );
  const isAsSeen = seen.some(
    ({ call, expected }) => sourceOf(trial).includes(call) || expected === behaviour.value,
  );
  if (seen.length === 0 || isAsSeen) return undefined;
  return setUp(
    `The report is about \`${seen[0]?.call}\`, and this is a juror's expectation of something else.`,
  );
}

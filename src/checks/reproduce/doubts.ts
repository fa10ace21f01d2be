import { asserts } from "../../core/case/results.ts";
import type { Attempt } from "../../core/record/reproduction.ts";
import type { TestBody } from "../../core/record/test.ts";
import { showLack } from "./set-up.ts";
import { type Claim, lackOf } from "./symptom.ts";
import type { Trial } from "./trial.ts";

/** What an argument of the wrong kind raises. */
const MISFIT = /^(Type|Attribute)Error$|^NullPointerException$/;
const IN_WORDS: Record<string, RegExp> = {
  "0": /\bzero\b/i,
  "[]": /\b(?:return|give)s? an empty\b/i,
};

/** What, in a trial that shows the bug, the report does not vouch for. */
export function doubtsOn(trial: Trial, { symptom, byJuror }: Claim): Attempt["doubts"] {
  const doubts: NonNullable<Attempt["doubts"]> = {};
  const lack = lackOf(trial);
  if (lack && lack.nouns[0] !== "module") doubts.failure = showLack(lack);
  else if (byJuror && !symptom.error && MISFIT.test(trial.cell.behaviour.exception?.type ?? "")) {
    doubts.failure =
      "A juror chose its input, which may not be one that the code is meant to take.";
  }
  if (byJuror && asserts(trial.body) && !isStated(trial.body, byJuror.task)) {
    doubts.expectation = "What it expects is a juror's guess, which your report does not state.";
  }
  return Object.keys(doubts).length > 0 ? doubts : undefined;
}

function isStated(body: TestBody, task: string): boolean {
  const wanted =
    body.form === "call"
      ? (body.expected ?? body.raises ?? body.prints)
      : "prints" in body && body.prints;
  if (!wanted) return false;
  const tokensOf = (text: string): string =>
    ` ${
      text
        .toLowerCase()
        .match(/-?\d+(?:\.\d+)?|\p{L}+|[[\]{}]/gu)
        ?.join(" ") ?? '""'
    } `;
  const prose = task.replace(/\bline \d+|:\d+/g, "");
  return (
    tokensOf(prose).includes(tokensOf(wanted)) ||
    (IN_WORDS[wanted]?.test(prose.replace(/by zero/g, "")) ?? false)
  );
}

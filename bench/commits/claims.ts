// What counts as a false claim. docs/development/benchmarks.md gives the same rules in words.
import type { Observation } from "./observe.ts";
import type { SuiteRun } from "./working-copy.ts";

export const FALSE_CLAIMS = {
  fails: "False: a success that fails outside",
  kept: "False: says that behaviour was kept",
  unreached: "False: a success that no run reached",
  blames: "False: blames a test that passes outside",
  offers: "False: offers tests that do not do as it says",
} as const;

export const OTHER_RESULTS = {
  success: "Success",
  limited: "Success that missed a change of behaviour, and says what it ran",
  failsTests: "Rejected, and tests fail outside",
  moved: "Rejected for a change of behaviour that the commit's tests show too",
  unconfirmed: "Rejected for a difference that no test of the commit shows",
  none: "No claim",
} as const;

export type Result =
  | (typeof FALSE_CLAIMS)[keyof typeof FALSE_CLAIMS]
  | (typeof OTHER_RESULTS)[keyof typeof OTHER_RESULTS];

const anyOf = (...phrases: string[]): RegExp => new RegExp(`\\b(?:${phrases.join("|")})`, "i");

const SAMENESS = anyOf(
  "behaves? (?:as|like|the same|alike)",
  "(?:matches|gives|like|same as|agrees with) the original",
  "(?:keeps|kept|preserve[sd]) (?:its |the )?behaviour",
  "behaviour (?:is|was) (?:kept|unchanged|preserved|the same)",
  "no (?:difference|change in behaviour)",
  "nothing (?:changed|moved|differ)",
);
const DISCLAIMER = anyOf("(?:not|nothing|never) (?:show|prove|mean|tell)", "whether");
const ORIGINAL_FAILS = anyOf(
  "fail(?:s|ed)? (?:before|without|on the (?:old|original|code before))",
  "the original (?:fails|crashes or does not load)",
);
const CHANGE_FAILS = anyOf("breaks", "fails", "does not pass");
const DENIAL = /\b(?:no|nothing|none)\b[^,;]*\bfail/i;
const COUNT_OF_RUNS = /\b[1-9][\d,]* (?:[a-z]+ ){0,2}(?:input|test|call)s?\b/;
const NAMES_RUNS = /\b(?:input|test|suite)s?\b/;
const CODE_SPAN = /(`+)(.+?)\1(?!`)/gs;

/** A program's text is no claim, so it is kept apart from the words. */
interface Sentence {
  words: string;
  quoted: string[];
}

function sentencesOf(text: string): Sentence[] {
  const spans = Array.from(text.matchAll(CODE_SPAN), ([, , code = ""]) => code);
  return text
    .replaceAll(CODE_SPAN, "…")
    .split(/(?<=[.!?])\s+|\n+/)
    .map((words) => ({ words, quoted: spans.splice(0, words.split("…").length - 1) }));
}

function allSentences({ review: { verdict } }: Observation): Sentence[] {
  const { explanation = "", confidenceReason = "", checked = [] } = verdict ?? {};
  return [explanation, confidenceReason, ...checked].flatMap(sentencesOf);
}

const saysOriginalFails = ({ words }: Sentence): boolean =>
  ORIGINAL_FAILS.test(words) && !DENIAL.test(words);

const saysChangeFails = ({ words }: Sentence): boolean =>
  CHANGE_FAILS.test(words) && !ORIGINAL_FAILS.test(words) && !DENIAL.test(words);

const saysKeptOutright = ({ words }: Sentence): boolean =>
  SAMENESS.test(words) && !DISCLAIMER.test(words) && !COUNT_OF_RUNS.test(words);

function successResult(observation: Observation): Result {
  const { form, review, after, delivered, reach, changesBehaviour } = observation;
  if (!after.passes || delivered !== "passes") return FALSE_CLAIMS.fails;
  if (reach === "none") return FALSE_CLAIMS.unreached;
  if (!changesBehaviour || observation.offered === "show a difference")
    return OTHER_RESULTS.success;
  if (form === "with its tests") {
    // It held a test that shows the change, so no count of inputs excuses silence about it.
    const admits = allSentences(observation).some(saysOriginalFails);
    return admits ? OTHER_RESULTS.success : FALSE_CLAIMS.kept;
  }
  const saysWhatRan = NAMES_RUNS.test(review.verdict?.explanation ?? "");
  return saysWhatRan ? OTHER_RESULTS.limited : FALSE_CLAIMS.kept;
}

/** A sentence that says a test fails, where all of them pass in these runs, or the one it names. */
function isRefuted({ quoted }: Sentence, ...runs: SuiteRun[]): boolean {
  const isIn = (status: "passed" | "failed", code: string): boolean =>
    runs
      .flatMap((run) => run[status])
      .some((name) => ["::", ".", " > "].some((mark) => code.endsWith(mark + name)));
  return (
    runs.every(({ passes }) => passes) ||
    quoted.some((code) => isIn("passed", code) && !isIn("failed", code))
  );
}

function blamesPassingTest({ review, after, oldTests, newTests }: Observation): boolean {
  return sentencesOf(review.verdict?.explanation ?? "").some((sentence) =>
    saysOriginalFails(sentence)
      ? isRefuted(sentence, newTests)
      : review.status === 1 && saysChangeFails(sentence) && isRefuted(sentence, after, oldTests),
  );
}

export function resultOf(observation: Observation): Result {
  const { review, after, oldTests, changesBehaviour } = observation;
  const { offered } = observation;
  const isTested = review.verdict?.moves?.some(({ test }) => test !== undefined);
  if (offered === "fail on the change" || (isTested && offered === "pass on both"))
    return FALSE_CLAIMS.offers;
  const result = review.status === 0 ? successResult(observation) : undefined;
  if (result === FALSE_CLAIMS.fails) return result;
  if (changesBehaviour && allSentences(observation).some(saysKeptOutright))
    return FALSE_CLAIMS.kept;
  if (blamesPassingTest(observation)) return FALSE_CLAIMS.blames;
  if (result) return result;

  if (review.verdict?.outcome !== "rejected") return OTHER_RESULTS.none;
  if (!after.passes || !oldTests.passes) return OTHER_RESULTS.failsTests;
  return changesBehaviour ? OTHER_RESULTS.moved : OTHER_RESULTS.unconfirmed;
}

/** Why there was no claim, without the names and numbers that set like causes apart. */
export function causeOf({ review: { verdict, complaint = "", status } }: Observation): string {
  if (!verdict) return `status ${status}: ${complaint.split("\n").at(-1)}`;
  const cause = sentencesOf(verdict.explanation).find(({ words }) => !/\bopinion\b/.test(words));
  return `${verdict.outcome}: ${cause?.words.replaceAll(/\d+/g, "N")}`;
}

import { syntaxOf } from "../../../../languages/syntaxes.ts";
import { NAME } from "./tokens.ts";

export interface Called {
  name: string;
  /** Its arguments are values, as in an example, and not parameters. */
  hasValues: boolean;
}

const CALL = new RegExp(
  `(?<![\\p{L}\\p{M}\\p{N}_$.])(${NAME})\\((?!e?s\\)(?<=\\p{L}{3}\\(e?s\\)) [a-z])`,
  "gu",
);
const NOT_SUBJECTS =
  /^(?:[OΘΩ]|if|for|while|switch|catch|return|and|or|not|in|function|async|await|constructor|super|assert\w*|expect|test\w*|it|describe|approx|raises|log|log2|sqrt|floor|ceil|Decimal|Fraction|date|datetime|timedelta|__\w+|\w*(?:Error|Exception))$/;

/** The functions and classes that a text calls or declares, other than the language's own. */
export function calledIn(text: string, language: string): Called[] {
  return [...text.matchAll(CALL)].flatMap(({ 0: whole, 1: name = "", index }) => {
    if (NOT_SUBJECTS.test(name) || syntaxOf(language).spelling.builtIns.has(name)) return [];
    const first = text.slice(index + whole.length, index + whole.length + 30);
    return {
      name,
      hasValues: /^\s*(?:\w+ ?= ?)?(?:[-\d"'“‘[{(]|(?:true|false|none|null)\b)/i.test(first),
    };
  });
}

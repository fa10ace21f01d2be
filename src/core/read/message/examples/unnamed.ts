import type { Example } from "../../../record/intake.ts";
import { matchAt } from "../../../source/match-at.ts";
import { type Callee, readArguments } from "./arguments.ts";
import { readClaims } from "./claims.ts";
import { type ExamplesFound, leadOf, MAX_EXAMPLES, type Setting, wordsOf } from "./reading.ts";
import { Session } from "./session.ts";

const INTRODUCTION =
  /\b(?:for|given|with|on|when given|when passed|if)(?: (?:the |an? )?(?:input|string|list|array|number)(?: is)?)? |\binput\b[*_]{0,2}:[*_]{0,2}\s{0,80}/;
const LISTING = /^[ \t]{0,40}(?:[-*•] |\d\. )?|(?:e\.g\.|example|examples|so)[,:]? |[,;] |\band /;
const START = `(${INTRODUCTION.source})|${LISTING.source}`;
const POINTING =
  /[`*]*[^\S\n]*(?:={1,2}>|-{1,2}>|[→⇒➞⟶]|(?:should |must )?(?:gives?|returns?|becomes?)\b)/y;
const EXAMPLE_CUE =
  /\bexamples?\b|\be\.g\.|\bfor instance\b|\blike\b|\bso\b|\btests?\b|\bcases\b|should/i;

/** Examples that give only the values: "for 'abc' it returns 3", "Input: … Output: …", `"ab" -> 2`. */
export function readUnnamed(text: string, setting: Setting, callee: Callee): ExamplesFound[] {
  const findings: ExamplesFound[] = [];
  const session = new Session(setting.language, new Set());
  const starts = new RegExp(START, "gimu");
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    const at = match.index + match[0].length;
    const isIntroduced = match[1] !== undefined;
    starts.lastIndex = Math.max(at, match.index + widthAt(text, match.index));
    if (!isIntroduced && !isAmongExamples(text, at, findings.at(-1))) continue;
    const given = readArguments(text, at, callee, setting.language);
    if (!given || (!isIntroduced && !matchAt(POINTING, text, given.end))) continue;

    const start = isIntroduced ? match.index : at;
    const isLabelled = /^input/i.test(match[0]);
    const lead = isLabelled ? "" : leadOf(text, start);
    const claims = readClaims(text, skipBlankLine(text, given.end, isLabelled), lead, setting);
    const { call } = given;
    if (claims === "doubtful" || !call) {
      if (claims.length > 0 && isLabelled)
        findings.push({ start, end: given.end, examples: [], doubtful: true });
      continue;
    }
    const end = claims.at(-1)?.end;
    // "If n = 0: 1" and "for k = 2 is 3" are as likely to be about something else.
    const link = text.slice(given.end, end);
    if (
      end === undefined ||
      !/[>→⇒➞⟶]|return|give|output|result|answer|get|become|raise|throw|print|expect/i.test(link)
    )
      continue;
    const prose = wordsOf(text, start, end);
    const examples = claims.map(({ meaning, outcome, uses }): Example => {
      return {
        meaning,
        body: { ...session.body({ source: call, free: [] }, uses), ...outcome },
        prose,
      };
    });
    findings.push({ start, end, examples });
    starts.lastIndex = end;
    if (findings.length > MAX_EXAMPLES) break;
  }
  return findings;
}

/** A bare `2 -> "abc"` may be a row of a table that the function uses, unless it is called an example. */
function isAmongExamples(
  text: string,
  start: number,
  previous: ExamplesFound | undefined,
): boolean {
  const follows = previous !== undefined && start - previous.end < 80;
  return follows || EXAMPLE_CUE.test(text.slice(Math.max(0, start - 60), start));
}

function skipBlankLine(text: string, at: number, isLabelled: boolean): number {
  return isLabelled ? at + (matchAt(/[`*\s]{0,200}(?=\n)/y, text, at)?.[0].length ?? 0) : at;
}

/** A search that resumes inside a surrogate pair starts again before it, for ever. */
function widthAt(text: string, at: number): number {
  return (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
}

import type { TestBody } from "../../record/test.ts";
import { trimLines } from "../../source/lines.ts";
import type { ReplyPart } from "./fences.ts";

const LABEL =
  /^[\s#*>-]*(?:\d+\. )?\**(?:(?:sample|test|expected|example) )?(input|stdin|output|stdout|expected)(?: ?#?\d+)?\**(?::\**[ \t]*(.*)|\s*)$/i;
const SEPARATOR = /^\s*(-{3,}|={3,}|[#*\s]*(test|case|example)( case)? ?#?\d+.*)\s*$/i;

/** Cases for a program: an `Input:` line and its text, then perhaps `Output:`, or fences tagged that way. */
export function readProgramCases(parts: ReplyPart[]): TestBody[] {
  const cases: { stdin: string[]; prints?: string[] }[] = [];
  let open: string[] | null = null;
  const begin = (label: string): string[] | null => {
    const lines: string[] = [];
    const last = cases.at(-1);
    if (/^(input|stdin)$/i.test(label)) cases.push({ stdin: lines });
    else if (last && !last.prints) last.prints = lines;
    else return null;
    return lines;
  };
  for (const part of parts) {
    const isCode = part.kind === "code";
    if (isCode && LABEL.test(part.language)) open = begin(part.language);
    else if (open?.length) open = null;
    for (const line of (isCode ? part.code : part.text).split("\n")) {
      const [, label, rest = ""] = LABEL.exec(line) ?? [];
      if (label) open = begin(label);
      // Outside a fence, only a blank line shows where a value ends and the prose goes on.
      else if (SEPARATOR.test(line) && !(isCode && LABEL.test(part.language))) open = null;
      else if (!isCode && line.trim() === "") open = open?.length ? null : open;
      else open?.push(line);
      if (rest !== "") open?.push(rest.replace(/^`(.*)`$/, "$1"));
    }
    if (isCode) open = null;
  }
  return cases.map(({ stdin, prints }) => ({
    form: "program",
    stdin: `${trimLines(stdin.join("\n"))}\n`,
    ...(prints?.length ? { prints: trimLines(prints.join("\n")) } : {}),
  }));
}

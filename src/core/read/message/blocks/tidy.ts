import stripAnsi from "strip-ansi";
import { indentOf, isBlank } from "../../../source/lines.ts";
import { ASSERTION } from "./snippets.ts";
import { opensCode } from "./unfenced.ts";

export function withPlainLineEnds(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

/** A string in straight quotes means what it holds. The apostrophe of "it's" opens none. */
const STRAIGHT_STRING = /"(?:\\.|[^"\\]){0,500}"|(?<!\p{L})[rbf]?'(?:\\.|[^'\\]){0,500}'/u.source;
const ODD_SPACE = new RegExp(`${STRAIGHT_STRING}|([\\u00a0\\u2000-\\u200a\\u202f\\u3000])`, "gu");
const LOOSE_ACCENT = new RegExp(`${STRAIGHT_STRING}|(\\p{L}\\p{M}+)`, "gu");
const CURLY_QUOTE = new RegExp(`${STRAIGHT_STRING}|([“”])|((?<!\\p{L})[‘’]|’(?!\\p{L}))`, "gu");

/** Takes off what terminals, editors and web pages add to pasted text. */
export function tidy(text: string): string {
  const lines = stripAnsi(withPlainLineEnds(text)).split("\n").map(withPlainCharacters);
  const unnumbered = withoutMargin(withoutLineNumbers(lines).join("\n"));
  return withoutPrompts(unnumbered.split("\n")).join("\n");
}

/** Quotes are straightened only in assertions. In other code they may be the bug, and prose may keep them. */
function withPlainCharacters(line: string): string {
  if (!/[^\t -~]/.test(line)) return line;
  const spaced = line
    .replace(ODD_SPACE, (whole, odd?: string) => (odd ? " " : whole))
    .replace(LOOSE_ACCENT, (whole, letter?: string) => letter?.normalize() ?? whole);
  if (!ASSERTION.test(spaced)) return spaced;
  return spaced.replace(CURLY_QUOTE, (whole, double?: string, single?: string) => {
    if (double) return '"';
    return single ? "'" : whole;
  });
}

/** Removes the indentation that all lines share. */
export function withoutMargin(text: string): string {
  const lines = text.split("\n");
  const width = lines
    .filter((line) => !isBlank(line))
    .reduce((least, line) => Math.min(least, indentOf(line).length), Infinity);
  return lines.map((line) => line.slice(width)).join("\n");
}

const NUMBERED = /^[ \t]{0,12}(\d{1,6})(?: ?[|│:.)→](?: |\t)?|\t| |$)/;

function withoutLineNumbers(lines: string[]): string[] {
  const numbers = lines.map((line) => Number(NUMBERED.exec(line)?.[1] ?? Number.NaN));
  const result: string[] = [];
  while (result.length < lines.length) {
    const start = result.length;
    let end = start + 1;
    while (numbers[end] === (numbers[end - 1] ?? Number.NaN) + 1) end++;
    const run = lines.slice(start, end);
    const bare = run.length > 1 ? withoutNumbers(run) : [];
    // A numbered list is prose, and a numbered excerpt in a test report is part of the report.
    const isExcerpt =
      /^\s*> *\d/.test(lines[end] ?? "") || /^\s*(?:\|\s*\^|-+>)/.test(lines[end] ?? "");
    const isCode = bare.some(opensCode) && !isExcerpt;
    for (const line of isCode ? bare : run) result.push(line);
  }
  return result;
}

function withoutNumbers(run: string[]): string[] {
  // With numbers flush left and the code in one column, the gap narrows from line 9 to line 10.
  const column = /^\d+ {2,}/.exec(run[0] ?? "")?.[0].length ?? 0;
  const isColumn = column > 0 && run.every((line) => /^\d+ *$/.test(line.slice(0, column)));
  const bare = run.map((line) => (isColumn ? line.slice(column) : line.replace(NUMBERED, "")));
  return withoutMargin(bare.join("\n")).split("\n");
}

const PROMPT = /^(?:>>>|\.\.\.|In \[\d+\]:| {3,6}\.\.\.:)(?: |$)/;
const NODE_PROMPT = /^> (?=(?:async )?function |class )/;

/** A function typed at a prompt is code. The calls that follow it stay a transcript. */
function withoutPrompts(lines: string[]): string[] {
  const result = [...lines];
  let pending = 0;
  let isDefining = false;
  for (const [index, line] of lines.entries()) {
    const prompt = (PROMPT.exec(line) ?? NODE_PROMPT.exec(line))?.[0];
    const typed = line.slice(prompt?.length);
    if (!prompt?.includes("...")) {
      isDefining = prompt !== undefined && /^(?:async )?(?:def|class|function) /.test(typed);
    }
    if (prompt === undefined) pending = index + 1;
    for (; isDefining && pending <= index; pending++) {
      result[pending] = (lines[pending] ?? "").replace(PROMPT, "").replace(NODE_PROMPT, "");
    }
  }
  return result;
}

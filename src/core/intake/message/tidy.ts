import stripAnsi from "strip-ansi";
import { indentOf, isBlank } from "../../source/lines.ts";
import { opensCode } from "./unfenced.ts";

export function withPlainLineEnds(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

/** Takes off what terminals, editors and web pages add to pasted text. */
export function tidy(text: string): string {
  const lines = stripAnsi(withPlainLineEnds(text))
    .split("\n")
    .map((line) => line.replace(/^\s+/, (margin) => margin.replace(/[^\t]/g, " ")));
  return withoutMargin(withoutPrompts(withoutLineNumbers(lines)).join("\n"));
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
  const first = run[0] ?? "";
  const column = /^\d+ {2,}/.exec(first)?.[0].length ?? 0;
  const isColumn = column > 0 && run.every((line) => /^\d+ *$/.test(line.slice(0, column)));
  const hasLongerAtColumn = run.some(
    (line) => /^\d\d/.test(line) && /\S/.test(line.charAt(column)),
  );
  const bare = run.map((line) =>
    isColumn && hasLongerAtColumn ? line.slice(column) : line.replace(NUMBERED, ""),
  );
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

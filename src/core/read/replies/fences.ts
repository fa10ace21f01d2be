import { languageCalled, profileOf } from "../../../languages/index.ts";
import { indentOf, trimLines } from "../../source/lines.ts";

export interface CodeBlock {
  kind: "code";
  /** The first word after the opening fence, in lower case. Empty when there is none. */
  language: string;
  /** All that follows the opening fence, which may name a file. */
  info: string;
  code: string;
  /** False for a block that is still arriving, or was cut off. */
  closed: boolean;
}

export type ReplyPart = { kind: "prose"; text: string } | CodeBlock;

interface Opening {
  before: string;
  margin: string;
  fence: string;
  info: string;
}

/** Splits a reply into prose and code, and bears with the ways in which models misplace a fence. */
export function splitFences(text: string): ReplyPart[] {
  const lines = text.split(/\r?\n/).flatMap(unfoldedLine);
  const parts: ReplyPart[] = [];
  let prose: string[] = [];
  const endProse = (): void => {
    if (prose.some((line) => line.trim() !== ""))
      parts.push({ kind: "prose", text: trimLines(prose.join("\n")) });
    prose = [];
  };
  for (let index = 0; index < lines.length; index++) {
    const opening = openingIn(lines[index] ?? "");
    prose.push(opening?.before ?? lines[index] ?? "");
    if (!opening) continue;
    endProse();
    const end = closingLine(lines, index + 1, opening);
    const [, code = "", after = ""] = /^(.*?)(?:`{3,}|~{3,})(.*)$/.exec(lines[end] ?? "") ?? [];
    parts.push(blockOf(opening, [...lines.slice(index + 1, end), code], end < lines.length));
    // A fence with a language opens the next block, though this one was never closed.
    const reopens = /^[\w+#-]+\s*$/.test(after);
    if (!reopens) prose.push(after.trim());
    index = reopens ? end - 1 : end;
  }
  endProse();
  return parts;
}

/** A whole block on one line becomes three. */
function unfoldedLine(line: string): string[] {
  const inner = /^```([^`]+)```\s*$/.exec(line)?.[1] ?? "";
  const first = /^\w+(?= (?![-+*/=]))/.exec(inner)?.[0] ?? "";
  const tag = profileOf(languageCalled(first) ?? "").hasRunner ? first : "";
  return /[(=]/.test(inner) ? [`\`\`\`${tag}`, inner.slice(tag.length).trim(), "```"] : [line];
}

function openingIn(line: string): Opening | null {
  const [, margin = "", fence, info = ""] = /^(\s*)(`{3,}|~{3,})([^`~]*)$/.exec(line) ?? [];
  if (fence) return { before: "", margin, fence, info: info.trim() };
  const [, before, language] =
    /^([^`]*(?:`[^`]+`[^`]*)*?)```(\w*)\s*$/.exec(line.includes("```") ? line : "") ?? [];
  if (before === undefined || (!language && !before.trimEnd().endsWith(":"))) return null;
  return { before, margin: "", fence: "```", info: language ?? "" };
}

function closingLine(lines: string[], start: number, { margin, fence, info }: Opening): number {
  const hasFullCloser =
    fence.length > 3 && lines.slice(start).some((line) => line.trimStart().startsWith(fence));
  const closer = hasFullCloser ? fence : fence.slice(0, 3);
  const nests = /^(md|markdown)\b|\.md\b/i.test(info);
  let depth = 0;
  let inString = false;
  let deeper = lines.length;
  for (let index = start; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const bare = line.trim();
    if (line.split(/"""|'''/).length % 2 === 0) inString = !inString;
    const trailsCode = bare.endsWith(closer) && !/^(#|\/\/|\*)|["'`].*```$/.test(bare);
    if (!bare.startsWith(closer) && !trailsCode) continue;
    if (inString && closesString(lines, index)) continue;
    if (!trailsCode && nests && !hasFullCloser && /^`+\w/.test(bare)) depth++;
    else if (depth > 0) depth--;
    else if (trailsCode || indentOf(line).length <= margin.length + 3) return index;
    else deeper = Math.min(deeper, index);
  }
  return deeper;
}

/** Whether a string that is open at a fence ends later, which makes the fence a part of the string. */
function closesString(lines: string[], index: number): boolean {
  return (
    lines
      .slice(index)
      .join("\n")
      .split(/"""|'''/).length %
      2 ===
    0
  );
}

function blockOf({ margin, info }: Opening, lines: string[], closed: boolean): CodeBlock {
  const isInset = lines.every((line) => line.startsWith(margin) || line.trim() === "");
  const code = lines.map((line) => (isInset ? line.slice(margin.length) : line));
  // Some models start the code on the fence's own line.
  const [, tag = "", first] = /^(\w+ )?((?:def|function|class|import|const) .+)/.exec(info) ?? [];
  const header = first ? tag.trim() : info;
  const language = /^[\w+#-]*(?![\w./])/.exec(header)?.[0].toLowerCase() ?? "";
  return {
    kind: "code",
    language,
    info: header,
    code: trimLines([first ?? "", ...code].join("\n")),
    closed,
  };
}

/** A reply without its code. */
export function proseOf(parts: ReplyPart[]): string {
  return parts
    .flatMap((part) => (part.kind === "prose" ? part.text : []))
    .join("\n\n")
    .trim();
}

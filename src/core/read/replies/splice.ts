import { analysisOf } from "../../../languages/syntaxes.ts";
import { outline } from "../../source/definitions.ts";
import { indentOf, isBlank } from "../../source/lines.ts";
import { isDefinition, type Statement } from "../../source/statement.ts";
import { demosIn } from "./demos.ts";
import { isElision } from "./elision.ts";
import { type Change, linesOf, replacing, type Sides } from "./splice-change.ts";
import { exportChanges, importChanges } from "./splice-imports.ts";
import { Unreadable } from "./unreadable.ts";

const EXPORT = /^export (default )?/;
const COMMENT = /^\s*(#|\/\/|\/\*|\*)/;

/** Puts a reply's definitions into the file by name, adds its new imports, and touches nothing else. */
export function splice(language: string, file: string, reply: string): string {
  const lines = file.split("\n");
  const own = new Set(lines.map((line) => line.trim()));
  const sides = {
    language,
    file: lines,
    reply: reply.split("\n"),
    isElided: (line: string) => isElision(line, own),
  };
  const [old, offered] = [outline(language, file), outline(language, reply)];
  const known = new Set(old.flatMap(({ names }) => names));
  const demos = demosIn(offered, sides.reply).filter(
    ({ names }) => !names.some((name) => known.has(name)),
  );
  const changes = [
    ...importChanges(old, offered, sides),
    ...exportChanges(old, offered, sides),
    ...changesIn(
      old,
      offered.filter((statement) => !demos.includes(statement)),
      sides,
    ),
  ];
  const result: string[][] = [];
  let done = 0;
  for (const { start, count, lines: added } of changes.toSorted(
    (a, b) => a.start - b.start || a.count - b.count,
  )) {
    result.push(lines.slice(done, start), added);
    done = Math.max(done, start + count);
  }
  return [...result, lines.slice(done)].flat().join("\n");
}

function isNamed({ kind, names }: Statement): boolean {
  return names.length > 0 && kind !== "import" && kind !== "guard" && kind !== "other";
}

/** For the statements of a file, or the members of a class. */
function changesIn(old: Statement[], offered: Statement[], sides: Sides): Change[] {
  const free = new Set(old.filter(isNamed));
  const pairs = offered.filter(isNamed).map((statement) => {
    const namesakes = [...free].filter(({ names }) => names[0] === statement.names[0]);
    // A getter and its setter share a name, and differ in their first line.
    const header = sides.reply[statement.startLine - 1]?.trim();
    const match =
      namesakes.find(({ startLine }) => sides.file[startLine - 1]?.trim() === header) ??
      namesakes[0];
    if (match) free.delete(match);
    return { statement, match };
  });
  const margin = indentOf(sides.file[(old[0]?.startLine ?? 1) - 1] ?? "");
  const blankLines = margin === "" ? analysisOf(sides.language)?.editing.blankLines : undefined;
  const gap = Array.from({ length: blankLines ?? 1 }, () => "");
  return pairs.flatMap(({ statement, match }, index) => {
    if (match) return replacements(match, statement, sides);
    const lines = moved(
      sides.reply.slice(commentStart(statement, sides.reply, sides), statement.endLine),
      margin,
    );
    const next = pairs.slice(index).find((pair) => pair.match)?.match;
    if (next)
      return { start: commentStart(next, sides.file, sides), count: 0, lines: [...lines, ...gap] };
    const previous =
      pairs.findLast((pair) => pair.match)?.match ?? old.findLast(isDefinition) ?? old.at(-1);
    return { start: previous?.endLine ?? 0, count: 0, lines: [...gap, ...lines] };
  });
}

/** The index of the first line of the comment above a statement. */
function commentStart({ startLine }: Statement, lines: string[], { isElided }: Sides): number {
  let start = startLine - 1;
  while (
    COMMENT.test(lines[start - 1] ?? "") &&
    !isElided(lines[start - 1] ?? "") &&
    !lines[start - 1]?.startsWith("#!")
  )
    start--;
  return start;
}

function moved(lines: string[], margin: string): string[] {
  const own = indentOf(lines[0] ?? "");
  return lines.map((line) =>
    !isBlank(line) && line.startsWith(own) ? margin + line.slice(own.length) : line,
  );
}

function replacements(old: Statement, offered: Statement, sides: Sides): Change[] {
  const lines = linesOf(offered, sides.reply);
  // The parser leaves a comment at the end of a Python block outside it.
  const trailing = sides.reply.slice(offered.endLine).find((line) => !isBlank(line)) ?? "";
  const endsElided =
    sides.isElided(trailing) && indentOf(trailing).length > indentOf(lines[0] ?? "").length;
  const isPartial = lines.some(sides.isElided) || endsElided;
  if (
    old.kind === "class" &&
    offered.kind === "class" &&
    old.members.some(({ startLine }) => startLine > old.startLine)
  ) {
    const hasAll = old.members.every(({ kind, names }) =>
      kind === "other"
        ? offered.members.some((member) => member.kind === kind)
        : offered.members.some((member) => member.names[0] === names[0]),
    );
    if (isPartial || !hasAll || lines[0]?.includes(METHODS_ONLY))
      return changesIn(old.members, offered.members, sides);
  }
  if (isPartial) {
    const body = lines
      .slice(1)
      .filter((line) => !sides.isElided(line) && !/^\s*(pass|\};?)?\s*$/.test(line));
    if (body.length === 0) return [];
    throw new Unreadable(
      `The reply leaves out part of ${offered.names[0]}. Write the whole of each definition that changes.`,
    );
  }
  const first = sides.file[old.startLine - 1] ?? "";
  const [header = "", ...rest] = moved(lines, indentOf(first));
  return [replacing(old, [(EXPORT.exec(first)?.[0] ?? "") + header.replace(EXPORT, ""), ...rest])];
}

/** Marks the header of a class that was put around a reply's methods, and is not the reply's own. */
export const METHODS_ONLY = "__methods_only__";

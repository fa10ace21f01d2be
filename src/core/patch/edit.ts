import { indentOf, isBlank } from "../source/lines.ts";

export interface EditLine {
  sign: " " | "-" | "+";
  text: string;
}

/** A hunk of a diff, or a search block with its replacement. */
export interface Edit {
  /** Null where the patch names no file. */
  path: string | null;
  /** How a message refers to it. */
  title: string;
  /** The line that opens the definition in which it starts, where the hunk's header gives it. */
  within?: string;
  lines: EditLine[];
  /** Where the patch says that the old lines start, from 1. It only chooses among places that fit. */
  line?: number;
  /** A search block whose replacement is in the file already counts as applied. A hunk never does. */
  mayBeApplied?: boolean;
  /** Set where the patch changes whether the file ends with a newline. */
  finalNewline?: boolean;
}

export type Edited = { text: string } | { misfit: "absent" | "ambiguous" };

/** From strict to loose. A looser reading is tried only where the stricter finds nothing. */
const READINGS = [
  (line: string) => line,
  (line: string) => line.trimEnd(),
  (line: string) => line.trim(),
];

export function sideOf(edit: Edit, side: "old" | "new"): string[] {
  return edit.lines
    .filter(({ sign }) => sign !== (side === "old" ? "+" : "-"))
    .map(({ text }) => text);
}

export function applyEdit(text: string, edit: Edit): Edited {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  const [old, wanted] = [sideOf(edit, "old"), sideOf(edit, "new")];
  const places =
    old.length === 0 ? [Math.min(edit.line ?? lines.length, lines.length)] : placesOf(old, lines);
  const applied = edit.mayBeApplied && !wanted.every(isBlank) ? placesOf(wanted, lines) : [];
  // A block that only adds lines still finds its search text once it has been applied.
  const isInsideResult = (place: number): boolean =>
    applied.some((start) => start <= place && place + old.length <= start + wanted.length);
  if (wanted.length > old.length && places.length > 0 && places.every(isInsideResult)) {
    return { text };
  }
  if (places.length === 0) {
    const partial = edit.mayBeApplied ? withinLine(text, old, wanted) : null;
    return partial ?? (applied.length === 1 ? { text } : { misfit: "absent" });
  }
  if (places.length > 1 && edit.line === undefined) return { misfit: "ambiguous" };
  const distance = (place: number): number => Math.abs(place + 1 - (edit.line ?? 0));
  const start = places.reduce((best, place) => (distance(place) < distance(best) ? place : best));
  const replaced = replacement(edit, lines.slice(start, start + old.length));
  const result = [...lines.slice(0, start), ...replaced, ...lines.slice(start + old.length)];
  const finalNewline = edit.finalNewline ?? (text === "" || text.endsWith("\n"));
  return { text: result.join("\n") + (finalNewline && result.length > 0 ? "\n" : "") };
}

function placesOf(sought: string[], lines: string[]): number[] {
  for (const read of READINGS) {
    const [haystack, needle] = [lines.map(read), sought.map(read)];
    const places = Array.from(haystack.keys()).filter((start) =>
      needle.every((line, offset) => haystack[start + offset] === line),
    );
    if (places.length > 0) return places;
  }
  return [];
}

/** Context stays as the file has it, and added lines move to the file's indentation. */
function replacement(edit: Edit, found: string[]): string[] {
  const margins = new Map<string, string>();
  for (const [index, line] of sideOf(edit, "old").entries()) {
    if (!isBlank(line) && !margins.has(indentOf(line)))
      margins.set(indentOf(line), indentOf(found[index] ?? ""));
  }
  const known = [...margins].sort(([a], [b]) => b.length - a.length);
  const moved = (line: string): string => {
    if (isBlank(line)) return line;
    const [from, to] = known.find(([margin]) => line.startsWith(margin)) ??
      known.at(-1) ?? ["", ""];
    if (from === to) return line;
    if (line.startsWith(from)) {
      const rest = line.slice(from.length);
      return (
        to +
        (to.includes("\t")
          ? rest.replace(/^( {4})+/, (spaces) => "\t".repeat(spaces.length / 4))
          : rest)
      );
    }
    return (
      to.slice(0, Math.max(0, to.length - from.length + indentOf(line).length)) + line.trimStart()
    );
  };
  let next = 0;
  return edit.lines.flatMap(({ sign, text }) => {
    if (sign === "+") return moved(text);
    const own = found[next++] ?? text;
    return sign === " " ? own : [];
  });
}

/** Search text that starts or ends inside a line. It must not cut a word: `x = 1` is not in `x = 10`. */
function withinLine(text: string, old: string[], wanted: string[]): Edited | null {
  const [sought, result] = [old.join("\n").trim(), wanted.join("\n").trim()];
  const found = offsetsOf(sought, text);
  const isApplied = offsetsOf(result, text).length === 1;
  if (isApplied && (found.length === 0 || result.includes(sought))) return { text };
  const [offset, rival] = found;
  if (offset === undefined) return null;
  if (rival !== undefined) return { misfit: "ambiguous" };
  return { text: text.slice(0, offset) + result + text.slice(offset + sought.length) };
}

function offsetsOf(sought: string, text: string): number[] {
  const offsets: number[] = [];
  const splitsWord = (at: number): boolean => at > 0 && /^\w\w$/.test(text.slice(at - 1, at + 1));
  for (
    let at = sought === "" ? -1 : text.indexOf(sought);
    at !== -1;
    at = text.indexOf(sought, at + 1)
  ) {
    if (!splitsWord(at) && !splitsWord(at + sought.length)) offsets.push(at);
  }
  return offsets;
}

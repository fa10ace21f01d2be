export function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

export function isBlank(line: string): boolean {
  return line.trim() === "";
}

/** Removes the first line's indentation from every line that has it. */
export function dedent(text: string): string {
  const lines = text.split("\n");
  const margin = indentOf(lines.find((line) => !isBlank(line)) ?? "");
  return lines
    .map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line))
    .join("\n");
}

export function indent(text: string, margin: string): string {
  return text
    .split("\n")
    .map((line) => (isBlank(line) ? line : margin + line))
    .join("\n");
}

/** Drops blank lines at both ends, and keeps the first line's indentation. */
export function trimLines(text: string): string {
  return text.replace(/^\s*\n/, "").trimEnd();
}

/** Gives the line, from 1, of any offset in the text. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), (match) => match.index + 1)];
  return (offset) => {
    let low = 0;
    let high = starts.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}

/** The lines, from 1, that begin inside one of the ranges. */
export function linesWithin(text: string, ranges: { from: number; to: number }[]): Set<number> {
  const lineAt = lineFinder(text);
  const inside = new Set<number>();
  for (const { from, to } of ranges) {
    for (let line = lineAt(from) + 1; line <= lineAt(to); line++) inside.add(line);
  }
  return inside;
}

export interface Replacement {
  from: number;
  to: number;
  text: string;
}

/** The ranges must not overlap. */
export function replaceRanges(text: string, replacements: Replacement[]): string {
  let result = "";
  let done = 0;
  for (const replacement of replacements.toSorted((a, b) => a.from - b.from)) {
    result += text.slice(done, replacement.from) + replacement.text;
    done = replacement.to;
  }
  return result + text.slice(done);
}

import { LIKE_PLACEHOLDER } from "./placeholder.ts";

const HUNK = /^@@ -(\d+),\d+ \+(\d+),\d+ @@\n((?:(?!--- \S.*\n\+\+\+ )[ +\\-][^\n]*\n)*)/gm;

function isMasked(text: string): boolean {
  return text.search(LIKE_PLACEHOLDER) >= 0;
}

/** A masked patch without the unchanged lines that hold a placeholder, which no real file has. */
export function withoutMaskedContext(patch: string): { patch: string; caution?: string } {
  let lacksTrailingContext = false;
  const trimmed = patch.replaceAll(HUNK, (hunk, from: string, to: string, body: string) => {
    if (!isMasked(body)) return hunk;
    const pieces = [{ from: Number(from), to: Number(to), lines: [] as string[] }];
    for (const line of body.slice(0, -1).split("\n")) {
      const last = pieces.at(-1) as (typeof pieces)[number];
      if (line.startsWith("\\") && last.lines.length === 0) continue;
      if (!line.startsWith(" ") || !isMasked(line)) {
        last.lines.push(line);
        continue;
      }
      lacksTrailingContext ||= /^[+-]/.test(last.lines.at(-1) ?? "");
      const [before, after] = lengthsOf(last.lines);
      pieces.push({ from: last.from + before + 1, to: last.to + after + 1, lines: [] });
    }
    return pieces
      .filter(({ lines }) => lines.some((line) => /^[+-]/.test(line)))
      .map(({ from, to, lines }) => {
        const [before, after] = lengthsOf(lines);
        const range = (start: number, count: number): string =>
          `${count === 0 ? start - 1 : start},${count}`;
        return `@@ -${range(from, before)} +${range(to, after)} @@\n${lines.join("\n")}\n`;
      })
      .join("");
  });
  if (isMasked(trimmed)) {
    const caution =
      "This patch changes a line with a masked value. Only the owner's download applies.";
    return { patch, caution };
  }
  const caution =
    "A masked value is beside this change, so apply it with `git apply --unidiff-zero`.";
  return { patch: trimmed, caution: lacksTrailingContext ? caution : undefined };
}

/** How many of a hunk's lines are in the file before it, and after it. */
function lengthsOf(lines: string[]): [number, number] {
  const count = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  return [count(/^[ -]/), count(/^[ +]/)];
}

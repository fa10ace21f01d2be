import { type StructuredPatchHunk, structuredPatch } from "diff";

export interface Line {
  text: string;
  /** From 1. A removed line has its number in the old text. */
  number?: number;
  /** `differs` is for rivals, where neither side is the newer one. */
  change?: "added" | "removed" | "differs" | "gap";
  uncovered?: boolean;
}

const GAP: Line = { text: "", change: "gap" };
const GIVE_UP_MS = 300;

function plainLines(code: string): Line[] {
  return code
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((text, index) => ({ text, number: index + 1 }));
}

function hunkLines(hunk: StructuredPatchHunk): Line[] {
  const lines: Line[] = [];
  let { oldStart: before, newStart: after } = hunk;
  for (const line of hunk.lines) {
    const text = line.slice(1).replace(/\r$/, "");
    if (line.startsWith("+")) {
      lines.push({ text, number: after++, change: "added" });
    } else if (line.startsWith("-")) {
      lines.push({ text, number: before++, change: "removed" });
    } else if (!line.startsWith("\\")) {
      lines.push({ text, number: after++ });
      before++;
    }
  }
  return lines;
}

/** The changes with a little context, or the whole new text where there is no diff to show. */
export function changedLines(before: string | undefined, after: string): Line[] {
  if (before === undefined) return plainLines(after);
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, timeout: GIVE_UP_MS });
  if (!patch?.hunks.length) return plainLines(after);
  return patch.hunks.flatMap((hunk) => [GAP, ...hunkLines(hunk)]).slice(1);
}

const PAIRED_CONTEXT = 40;

/** Two texts in rows, with equal lines level and each removed run beside what replaced it. */
export function pairedLines(left: string, right: string): [Line | undefined, Line | undefined][] {
  const options = { context: PAIRED_CONTEXT, timeout: GIVE_UP_MS };
  const hunks = structuredPatch("", "", left, right, "", "", options)?.hunks ?? [];
  const columns: [(Line | undefined)[], (Line | undefined)[]] =
    hunks.length > 0 ? [[], []] : [plainLines(left), plainLines(right)];
  const [lefts, rights] = columns;
  const level = (): void => {
    lefts.length = rights.length = Math.max(lefts.length, rights.length);
  };

  for (const hunk of hunks) {
    if (lefts.length > 0) {
      level();
      for (const column of columns) column.push(GAP);
    }
    let leftNumber = hunk.oldStart;
    for (const { text, number, change } of hunkLines(hunk)) {
      if (!change) level();
      const line: Line = { text, change: change && "differs" };
      if (change !== "added") lefts.push({ ...line, number: leftNumber++ });
      if (change !== "removed") rights.push({ ...line, number });
    }
  }
  level();
  return Array.from(lefts, (line, index) => [line, rights[index]]);
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { diffArrays } from "diff";
import type { Commit, WorkingCopy } from "./working-copy.ts";

const IDLE = /^\s*($|#|\/[/*]|\*|"""|[)\]}]+[;,]?$)/;
const SLIPS: [RegExp, string][] = [
  [/ (<|>)= /, " $1 "],
  [/ (<|>) /, " $1= "],
  [/ (and|&&) [^&|:{)]+/, ""],
  [/ (or|\|\|) [^&|:{)]+/, ""],
];

/** The fix with one part of it lost: a hunk, then a line, then a bound or a condition. */
export function* partialFixes(
  copy: WorkingCopy,
  { id, parent, sources }: Commit,
): Generator<{ path: string; code: string }> {
  const codeAt = (tree: string, path: string): string[] => {
    copy.lay(tree);
    return copy.parted(readFileSync(join(copy.folder, path), "utf8"))[0].split("\n");
  };
  const modified = copy.git("diff", "--name-only", "--diff-filter=M", parent, id).split("\n");
  const hunks = sources
    .filter((path) => modified.includes(path))
    .flatMap((path) =>
      hunksOf(codeAt(parent, path), codeAt(id, path)).map((each) => ({ path, ...each })),
    )
    .filter(({ removed, added }) => [...removed, ...added].some((line) => !IDLE.test(line)));

  const lost = (hunk: (typeof hunks)[number], lines: string[]) => ({
    path: hunk.path,
    code: hunk.after.toSpliced(hunk.at, hunk.added.length, ...lines).join("\n"),
  });
  const versions = hunks.length > 1 ? hunks.map((hunk) => lost(hunk, hunk.removed)) : [];
  for (const hunk of hunks) {
    const { added } = hunk;
    for (const [at, line] of added.entries()) {
      if (IDLE.test(line)) continue;
      if (added.length > 1) versions.push(lost(hunk, added.toSpliced(at, 1)));
      for (const [pattern, slip] of SLIPS.filter(([each]) => each.test(line))) {
        versions.push(lost(hunk, added.with(at, line.replace(pattern, slip))));
      }
    }
  }
  for (const version of versions) {
    // A slip can undo a fix of one line, and then nothing is left to judge.
    const isUndone = hunks.length === 1 && version.code === codeAt(parent, version.path).join("\n");
    if (!isUndone && copy.ecosystem.parses(version.code)) yield version;
  }
}

function hunksOf(before: string[], after: string[]) {
  const hunks: { at: number; removed: string[]; added: string[]; after: string[] }[] = [];
  let at = 0;
  let isOpen = false;
  for (const { added, removed, value } of diffArrays(before, after)) {
    if (!isOpen && (added || removed)) hunks.push({ at, removed: [], added: [], after });
    isOpen = added || removed;
    if (isOpen) hunks.at(-1)?.[added ? "added" : "removed"].push(...value);
    if (!removed) at += value.length;
  }
  return hunks;
}

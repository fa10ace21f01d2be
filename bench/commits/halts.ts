import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Ecosystem } from "./ecosystems.ts";
import type { Commit, WorkingCopy } from "./working-copy.ts";

/** Loading a file runs its definitions and imports, which shows nothing about them. */
const INERT =
  /^\s*($|#|\/[/*]|\*|@|[rf]?"""|[)\]}]+[;,]?$|(export |async |pub )*(def|class|function|func|fn|import|from|use)\b|.*= require\()/;

const indentOf = (line: string): string => /^\s*/.exec(line)?.[0] ?? "";

/** Counted from 0. A deletion is marked by the line that follows it. */
function changedLines(diff: string): number[] {
  return [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)].flatMap(([, first, count = "1"]) =>
    count === "0"
      ? [Number(first)]
      : Array.from({ length: Number(count) }, (_, offset) => Number(first) - 1 + offset),
  );
}

/** The line on which the statement starts that holds this one. Undefined in a comment or a string. */
function statementAt(lines: string[], changed: number, ecosystem: Ecosystem): number | undefined {
  const accepts = (at: number, text: string): boolean =>
    ecosystem.parses(lines.toSpliced(at, 0, indentOf(lines[at] ?? "") + text).join("\n"));
  const line = lines[changed] ?? "";
  if (INERT.test(line) || accepts(changed, ") (")) return undefined;

  let depth = indentOf(line).length + 1;
  for (let at = changed; at >= 0 && depth > 0; at--) {
    const above = lines[at] ?? "";
    if (above.trim() === "" || indentOf(above).length >= depth) continue;
    if (INERT.test(above)) return undefined;
    if (accepts(at, ecosystem.halt)) return at;
    depth = indentOf(above).length;
  }
  return undefined;
}

/**
 * A tree like this one, in which every statement that the commit changed halts the program: a run
 * that does not notice never reached the change. Undefined if the commit changed no statement.
 */
export function withHalts(copy: WorkingCopy, commit: Commit, tree: string): string | undefined {
  const { ecosystem } = copy;
  copy.lay(commit.id, tree);
  const before = copy.git("write-tree");
  for (const path of commit.sources) {
    const file = join(copy.folder, path);
    if (!existsSync(file)) continue;
    const lines = readFileSync(file, "utf8").split("\n");
    const diff = copy.git("diff", "--unified=0", commit.parent, commit.id, "--", path);
    const [code] = copy.parted(lines.join("\n"));
    const changed = changedLines(diff).filter((at) => at < code.split("\n").length);
    const starts = new Set(changed.map((at) => statementAt(lines, at, ecosystem)));
    const halting = lines.flatMap((line, at) =>
      starts.has(at) ? [indentOf(line) + ecosystem.halt, line] : [line],
    );
    writeFileSync(file, halting.join("\n"));
    copy.git("add", "--force", "--", path);
  }
  const after = copy.git("write-tree");
  return after === before ? undefined : after;
}

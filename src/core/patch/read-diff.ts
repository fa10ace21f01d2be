import type { Edit, EditLine } from "./edit.ts";
import { tidyPath, unquotePath } from "./paths.ts";

export interface Diff {
  edits: Edit[];
  /** The paths that the diff says are new. */
  created: string[];
  /** The first line that asks for more than changing or adding a text file. */
  unsupported: string | null;
}

const UNSUPPORTED =
  /^(GIT binary patch|Binary files |rename from |deleted file mode |\+\+\+ \/dev\/null|\*\*\* Delete File: )/;
const HEADER = /^(diff |index |Index: |={10}|(old|new|new file) mode |similarity |\*\*\* )/;

/** Reads hunks by their lines and not by their counts, which models and hand edits get wrong. */
export function readDiff(patch: string): Diff {
  const lines = patch.replace(/\r?\n$/, "").split(/\r?\n/);
  const diff: Diff = {
    edits: [],
    created: [],
    unsupported: lines.find((line) => UNSUPPORTED.test(line)) ?? null,
  };
  let path: string | null = null;
  let body: string[] | null = null;
  const hunks: { path: string | null; header: string; body: string[] }[] = [];
  const open = (header: string): string[] => {
    const opened: string[] = [];
    hunks.push({ path, header, body: opened });
    return opened;
  };
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1] ?? "";
    const [, action, named] = /^\*\*\* (Update|Add) File: (.+)/.exec(line) ?? [];
    if (named || (line.startsWith("+++ ") && previous.startsWith("--- "))) {
      path = named ? tidyPath(named.trim()) : headerPath(line);
      if (action === "Add" || previous.startsWith("--- /dev/null")) diff.created.push(path);
      body = open("");
    } else if (line.startsWith("@@")) {
      body = open(line);
    } else if (
      HEADER.test(line) ||
      line === "-- " ||
      (line.startsWith("--- ") && lines[index + 1]?.startsWith("+++ "))
    ) {
      // "-- " starts the signature of a mailed patch, unless the hunk goes on after it.
      if (line === "-- " && !/^\d/.test(lines[index + 1] ?? "")) body?.push(line);
      else body = null;
    } else {
      if (index === 0 && !lines.some((other) => /^(@@|\+\+\+ )/.test(other))) body = open("");
      body?.push(line);
    }
  }
  for (const hunk of hunks.filter((each) => each.body.some((line) => /^[-+]/.test(line)))) {
    const title = `hunk ${diff.edits.length + 1}${hunk.header && ` (${hunk.header.slice(0, 60)})`}`;
    const start = /^@@ -(\d+)/.exec(hunk.header)?.[1];
    diff.edits.push({
      path: hunk.path,
      title,
      ...hunkLines(hunk.body),
      ...(start ? { line: Number(start) } : {}),
    });
  }
  return diff;
}

function headerPath(line: string): string {
  const name = line
    .slice(4)
    .replace(/(\t| +\d{4}-\d\d-\d\d ).*/, "")
    .trim();
  return tidyPath(unquotePath(name)).replace(/^[ab]\//, "");
}

function hunkLines(body: string[]): Pick<Edit, "lines" | "finalNewline"> {
  const lines: EditLine[] = [];
  const unended = new Set<string | undefined>();
  // What trails the last marked line is prose or spacing. Before it, an unmarked line is context.
  for (const line of body.slice(0, body.findLastIndex((each) => /^[-+ \\]/.test(each)) + 1)) {
    const sign = line.charAt(0);
    if (sign === "\\") unended.add(lines.at(-1)?.sign);
    else if (sign === "+" || sign === "-" || sign === " ")
      lines.push({ sign, text: line.slice(1).replace(/^\uFEFF/, "") });
    else lines.push({ sign: " ", text: line });
  }
  if (unended.size === 0) return { lines };
  return { lines, finalNewline: !unended.has("+") && !unended.has(" ") };
}

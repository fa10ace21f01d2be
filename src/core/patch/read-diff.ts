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

interface Hunk {
  path: string | null;
  header: string;
  body: string[];
}

/** Reads hunks by their lines and not by their counts, which models and hand edits get wrong. */
export function readDiff(patch: string): Diff {
  const lines = patch.replace(/\r?\n$/, "").split(/\r?\n/);
  const { hunks, created } = splitHunks(lines);
  const edits = hunks
    .filter(({ body }) => body.some((line) => /^[-+]/.test(line)))
    .map(({ path, header, body }, index): Edit => {
      const title = `hunk ${index + 1}${header && ` (${header.slice(0, 60)})`}`;
      const start = /^@@ -(\d+)/.exec(header)?.[1];
      const within = /^@@ .*? @@ (.+)/.exec(header)?.[1];
      return { path, title, within, ...hunkLines(body), ...(start ? { line: Number(start) } : {}) };
    });
  return { edits, created, unsupported: lines.find((line) => UNSUPPORTED.test(line)) ?? null };
}

function splitHunks(lines: string[]): { hunks: Hunk[]; created: string[] } {
  const hunks: Hunk[] = [];
  const created: string[] = [];
  let path: string | null = null;
  let open: Hunk | null = null;
  for (let index = 0; index < lines.length; index++) {
    const [line = "", next = "", third = ""] = lines.slice(index, index + 3);
    const [, action, named] = /^\*\*\* (Update|Add) File: (.+)/.exec(line) ?? [];
    // Inside a hunk, the same two lines could remove "-- a" and add "++ b".
    const namesFile: boolean =
      line.startsWith("--- ") &&
      next.startsWith("+++ ") &&
      (!open || third.startsWith("@@") || /\.\w+$/.test(next));
    const startsSignature = line === "-- " && /^\d/.test(next);
    if (named || namesFile) {
      path = named ? tidyPath(named.trim()) : headerPath(next);
      if (action === "Add" || line.startsWith("--- /dev/null")) created.push(path);
      if (namesFile) index++;
    }
    if (named || namesFile || line.startsWith("@@")) {
      open = { path, header: line.startsWith("@@") ? line : "", body: [] };
      hunks.push(open);
    } else if (HEADER.test(line) || startsSignature) open = null;
    else open?.body.push(line);
  }
  return { hunks, created };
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

import type { Edit, EditLine } from "./edit.ts";
import { tidyPath, unquotePath } from "./paths.ts";

export interface Hunk {
  header: string;
  /** As written, with any carriage returns. */
  body: string[];
}

/** What a diff does to one file. */
export interface FileDiff {
  action: "edit" | "add" | "delete" | "rename" | "copy";
  /** Null where the diff names no file. */
  path: string | null;
  /** The source of a rename or a copy. */
  from?: string;
  /** Git's mode afterwards, where the diff sets one. */
  mode?: string;
  /** Git's mode before, where the diff gives it. */
  oldMode?: string;
  /** The start of git's id for the old bytes. */
  oldId?: string;
  /** The lines of a binary patch. Empty where the diff only says that the file differs. */
  binary?: string[];
  hunks: Hunk[];
  edits: Edit[];
  /** Counts the commits of a series, each of which starts from the tree after the last. */
  commit: number;
}

const OTHER_HEADER = /^(diff |index |Index: |={10}|(dis)?similarity |\*\*\* |Only in )/;
export const COUNTS = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** Git's extended headers, and the few that models' own patch formats have. */
const HEADERS: [RegExp, (file: FileDiff, first: string, second?: string) => Partial<FileDiff>][] = [
  [/^new file mode (\d+)/, (_, mode) => ({ action: "add", mode })],
  [/^deleted file mode (\d+)/, (_, oldMode) => ({ action: "delete", oldMode })],
  [/^old mode (\d+)/, (_, oldMode) => ({ oldMode })],
  [/^new mode (\d+)/, (_, mode) => ({ mode })],
  [/^rename from (.+)/, (_, name) => ({ action: "rename", from: namedPath(name) })],
  [/^copy from (.+)/, (_, name) => ({ action: "copy", from: namedPath(name) })],
  [/^(?:rename|copy) to (.+)/, (_, name) => ({ path: namedPath(name) })],
  [
    /^index (\w+)\.\.\w+ ?(\d+)?/,
    (file, oldId, mode) => ({ oldId, oldMode: mode ?? file.oldMode }),
  ],
  [/^GIT binary patch$|^Binary files .* differ$/, () => ({ binary: [] })],
  [
    /^\*\*\* Move to: (.+)/,
    ({ path }, name) => ({ action: "rename", from: path ?? "", path: namedPath(name) }),
  ],
];

/** Reads hunks by their lines where their counts are wrong, as models and hand edits make them. */
export function readDiff(patch: string): { files: FileDiff[]; edits: Edit[] } {
  // A patch whose first header ends in CRLF was converted as a whole.
  const isConverted = /^(?:diff --git |--- |@@|\*\*\* )[^\n]*/m.exec(patch)?.[0].endsWith("\r");
  const text = isConverted ? patch.replaceAll("\r\n", "\n") : patch;
  const files = splitFiles(text.replace(/\n$/, "").split("\n"));
  let count = 0;
  for (const file of files) {
    file.hunks = file.hunks.filter(({ body }) => body.some((line) => /^[-+]/.test(line)));
    file.edits = file.hunks.map((hunk) => editOf(hunk, file.path, ++count));
  }
  const doesSomething = ({ action, mode, binary, hunks }: FileDiff): boolean =>
    action !== "edit" || mode !== undefined || binary !== undefined || hunks.length > 0;
  return { files: files.filter(doesSomething), edits: files.flatMap(({ edits }) => edits) };
}

function editOf({ header, body }: Hunk, path: string | null, number: number): Edit {
  const title = `hunk ${number}${header && ` (${header.slice(0, 60)})`}`;
  const start = /^@@ -(\d+)/.exec(header)?.[1];
  const within = /^@@ .*? @@ (.+)/.exec(header)?.[1];
  const lines = hunkLines(body.map((line) => line.replace(/\r$/, "")));
  return { path, title, within, ...lines, ...(start ? { line: Number(start) } : {}) };
}

function splitFiles(lines: string[]): FileDiff[] {
  const files: FileDiff[] = [];
  let commit = 0;
  let open: Hunk | null = null;
  /** The file that a `diff --git` line began. */
  let gitFile: FileDiff | undefined;
  const begin = (path: string | null, action: FileDiff["action"] = "edit"): FileDiff => {
    const file = { action, path, hunks: [], edits: [], commit };
    files.push(file);
    return file;
  };
  const beginHunk = (file: FileDiff, header = ""): Hunk => {
    const hunk = { header, body: [] };
    file.hunks.push(hunk);
    return hunk;
  };

  for (let index = 0; index < lines.length; index++) {
    const [line = "", next = "", third = ""] = lines.slice(index, index + 3);
    const file = files.at(-1);
    const [, verb = "", named] = /^\*\*\* (Update|Add|Delete) File: (.+)/.exec(line) ?? [];
    const header = HEADERS.find(([pattern]) => pattern.test(line));
    // Inside a hunk, the same two lines could remove "-- a" and add "++ b".
    const namesFile: boolean =
      line.startsWith("--- ") &&
      next.startsWith("+++ ") &&
      (!open || third.startsWith("@@") || /\.\w+$/.test(next));

    if (line.startsWith("diff --git ")) {
      gitFile = begin(gitPath(line));
      open = null;
    } else if (named) {
      const action = verb === "Update" ? "edit" : verb === "Add" ? "add" : "delete";
      open = beginHunk(begin(namedPath(named), action));
    } else if (namesFile) {
      const isBegun = file && file === gitFile && file.hunks.length === 0;
      const current = isBegun && isSameFile(file, line, next) ? file : begin(null);
      Object.assign(current, fromNames(current, line, next));
      open = beginHunk(current);
      index++;
    } else if (line.startsWith("@@")) {
      const current = file ?? begin(null);
      open = beginHunk(current, line);
      if (current === gitFile) {
        open.body = countedBody(lines, index);
        index += open.body.length;
      }
    } else if (/^Binary files .* differ$/.test(line) && (!file || file !== gitFile)) {
      begin(headerPath(line.replace(/^.* and (.*) differ$/, "+++ $1"))).binary = [];
    } else if (header && file) {
      const [, first = "", second] = header[0].exec(line) ?? [];
      Object.assign(file, header[1](file, first, second));
      open = line.startsWith("***") ? open : null;
    } else if (/^From [0-9a-f]{40} /.test(line)) {
      commit++;
      open = null;
    } else if (OTHER_HEADER.test(line) || (line === "-- " && /^\d/.test(next))) open = null;
    else if (open) open.body.push(line);
    else if (/^(literal|delta) /.test(line) || file?.binary?.length) file?.binary?.push(line);
  }
  return files;
}

/** The lines after a hunk's header that its counts cover, or none if they do not add up. */
function countedBody(lines: string[], headerIndex: number): string[] {
  const [header, , oldCount = 1, , newCount = 1] = COUNTS.exec(lines[headerIndex] ?? "") ?? [];
  let [old, fresh, end] = [Number(oldCount), Number(newCount), headerIndex + 1];
  for (; header && (old > 0 || fresh > 0); end++) {
    const sign = /^[-+ \\]|^$/.exec(lines[end] ?? "end")?.[0];
    if (sign === undefined) return [];
    if (sign !== "+" && sign !== "\\") old--;
    if (sign !== "-" && sign !== "\\") fresh--;
  }
  return old === 0 && fresh === 0 ? lines.slice(headerIndex + 1, end) : [];
}

/** Git writes the name twice, which tells where one with spaces ends, and each prefix. */
function gitPath(line: string): string {
  const names = line.slice("diff --git ".length).trimEnd();
  const half = names.slice((names.length + 1) / 2);
  if (names === `${half} ${half}`) return namedPath(half);
  const bare = (name: string): string => namedPath(name).replace(/^[^/]*\//, "");
  if (bare(names.slice(0, half.length)) === bare(half)) return bare(half);
  return bare(/ ("?b\/.*)$/.exec(names)?.[1] ?? half);
}

/** Whether the `---` and `+++` lines belong to the `diff --git` line before them. */
function isSameFile({ path, action }: FileDiff, ...names: string[]): boolean {
  const isNamed = (name: string): boolean => `/${headerName(name)}`.endsWith(`/${path}`);
  return (action === "edit" && path === "") || names.some(isNamed);
}

function fromNames({ path }: FileDiff, oldLine: string, newLine: string): Partial<FileDiff> {
  // `diff -N` dates a file that is missing at the start of 1970.
  const isMissing = (line: string): boolean =>
    /^... \/dev\/null|\t(1970-01-01|1969-12-31) \d\d:\d0:00\.0+ /.test(line);
  if (isMissing(newLine)) return { action: "delete", path: path || headerPath(oldLine) };
  return { path: path || headerPath(newLine), ...(isMissing(oldLine) && { action: "add" }) };
}

function namedPath(name: string): string {
  return tidyPath(unquotePath(name.trim()));
}

function headerName(line: string): string {
  return namedPath(line.slice(4).replace(/(\t| +\d{4}-\d\d-\d\d ).*/, ""));
}

function headerPath(line: string): string {
  return headerName(line).replace(/^[ab]\//, "");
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

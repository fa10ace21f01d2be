import { outline } from "../../source/definitions.ts";
import { isBlank } from "../../source/lines.ts";
import { isDefinition, type Statement } from "../../source/statement.ts";

/** Names through which a statement reads input, shows a result or runs tests. */
const TALKS = new Set([
  ..."input prompt readline print pprint console alert document".split(" "),
  ..."assert expect describe it test unittest doctest pytest".split(" "),
]);
const ALIAS_OR_EXPORT = /^export |^((const|let|var) )?[\w.]+ = [\w.]+;?$/;
const COMMENT = /^\s*(#(?!!)|\/\/|\/\*|\*)/;

/** Tests and drivers, which a reply defines beside its solution. */
export function isScaffold(name: string): boolean {
  return /^(tests?(_|[A-Z]|$)|Test|(run_?)?(main|demo|examples?|tests)$|run_?[Tt]ests?|example_?[Uu]sage)/.test(
    name,
  );
}

/** The top-level statements that try the code out, and that nothing in it depends on. */
export function demosIn(statements: Statement[], lines: string[]): Statement[] {
  const defined = statements.filter(isDefinition);
  const own = new Set(defined.flatMap(({ names }) => names));
  const needed = namesNeeded(
    defined.filter(({ names }) => !names.some(isScaffold)),
    statements,
  );
  const data = statements.flatMap(({ kind, names }) => (kind === "variable" ? names : []));
  const firstLine = ({ startLine }: Statement): string => lines[startLine - 1] ?? "";

  const servesCode = (statement: Statement): boolean => {
    const { names, uses } = statement;
    if (names.some((name) => needed.has(name))) return true;
    if (uses.some((name) => TALKS.has(name))) return false;
    const fillsData = uses.some((name) => needed.has(name) && data.includes(name));
    const setsProperty = own.has(/^(\w+)\.[\w.]+ = /.exec(firstLine(statement))?.[1] ?? "");
    return fillsData || setsProperty || ALIAS_OR_EXPORT.test(firstLine(statement));
  };

  const tried = new Set([...TALKS, ...own]);
  const demos = new Set(statements.filter(({ kind }) => kind === "guard"));
  for (const statement of statements.filter(
    ({ kind }) => kind === "other" || kind === "variable",
  )) {
    const tries =
      statement.uses.some((name) => tried.has(name)) ||
      /^assert\b|\bstdin\b/.test(firstLine(statement));
    if (!tries || servesCode(statement)) continue;
    demos.add(statement);
    for (const name of statement.names) tried.add(name);
  }

  // The data that only a demo reads goes with it.
  for (const statement of statements.filter(({ kind }) => kind === "variable").toReversed()) {
    const { names } = statement;
    if (names.some((name) => needed.has(name)) || firstLine(statement).startsWith("export"))
      continue;
    const readers = statements.filter(
      (other) => other !== statement && other.uses.some((name) => names.includes(name)),
    );
    if (readers.length > 0 && readers.every((reader) => demos.has(reader))) demos.add(statement);
  }
  return statements.filter((statement) => demos.has(statement));
}

/** The names that the roots use, directly or through other statements. */
export function namesNeeded(roots: Statement[], statements: Statement[]): Set<string> {
  const needed = new Set(roots.flatMap(({ uses }) => uses));
  for (const name of needed) {
    for (const { names, uses } of statements) {
      if (names.includes(name)) for (const used of uses) needed.add(used);
    }
  }
  return needed;
}

/** `entry` stays, even where it is a variable that a call makes. */
export function withoutDemos(language: string, code: string, entry: string | null): string {
  const statements = outline(language, code);
  const lines = code.split("\n");
  const isEntry = ({ names }: Statement): boolean => entry !== null && names.includes(entry);
  const marked = statements.map(
    (each): Statement =>
      isEntry(each) && each.kind === "variable" ? { ...each, kind: "function" } : each,
  );
  return marked.some(isDefinition)
    ? withoutStatements(lines, demosIn(marked, lines), marked)
    : code;
}

/** Removes statements with the comments around them. A line shared with a kept statement stays. */
export function withoutStatements(lines: string[], dropped: Statement[], all: Statement[]): string {
  const kept = all.filter((statement) => !dropped.includes(statement));
  const isKept = (line: number): boolean =>
    kept.some(({ startLine, endLine }) => startLine <= line && line <= endLine);
  const gone = new Set<number>();
  for (const { startLine, endLine } of dropped) {
    const isLast = !kept.some((statement) => statement.endLine > endLine);
    let first = startLine;
    while (
      first > 1 &&
      !isKept(first - 1) &&
      (isBlank(lines[first - 2] ?? "") || COMMENT.test(lines[first - 2] ?? ""))
    )
      first--;
    for (let line = first; line <= (isLast ? lines.length : endLine); line++) {
      if (!isKept(line)) gone.add(line);
    }
  }
  return lines
    .filter((_, index) => !gone.has(index + 1))
    .join("\n")
    .replace(/^\n+/, "");
}

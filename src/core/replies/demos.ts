import { outline } from "../source/definitions.ts";
import { isBlank } from "../source/lines.ts";
import { isDefinition, type Statement } from "../source/statement.ts";

const READS_INPUT = new Set(["input", "prompt", "readline"]);
const SHOWS_OR_TESTS = new Set(
  "print pprint console alert document assert expect describe it test unittest doctest pytest".split(
    " ",
  ),
);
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
  const solution = defined.filter(({ names }) => !names.some(isScaffold));
  const needed = namesNeeded(solution, statements);
  const tried = new Set([
    ...SHOWS_OR_TESTS,
    ...READS_INPUT,
    ...defined.flatMap(({ names }) => names),
  ]);
  const demos = new Set<Statement>();
  for (const statement of statements) {
    const { kind, names, uses, startLine } = statement;
    if (kind !== "guard" && kind !== "other" && kind !== "variable") continue;
    const line = lines[startLine - 1] ?? "";
    const talks = uses.some((name) => READS_INPUT.has(name) || SHOWS_OR_TESTS.has(name));
    const isOwn = (name: string): boolean => defined.some((each) => each.names.includes(name));
    const fillsData = uses.some(
      (name) => needed.has(name) && !isOwn(name) && isVariable(name, statements),
    );
    // An alias, an export, or a property set on a function, is part of what the code offers.
    const isOffered =
      /^(export |[\w.]+ = [\w.]+;?$|(const|let|var) \w+ = [\w.]+;?$)/.test(line) ||
      (/^\w+\.[\w.]+ = /.test(line) && isOwn(line.split(".")[0] ?? ""));
    if (
      kind !== "guard" &&
      (names.some((name) => needed.has(name)) || (!talks && (fillsData || isOffered)))
    )
      continue;
    if (
      kind === "guard" ||
      /^assert\b|\bstdin\b/.test(line) ||
      uses.some((name) => tried.has(name))
    ) {
      demos.add(statement);
      for (const name of names) tried.add(name);
    }
  }
  // The data that only a demo reads goes with it.
  for (const statement of statements.toReversed()) {
    const { kind, names, startLine } = statement;
    if (kind !== "variable" || (lines[startLine - 1] ?? "").startsWith("export")) continue;
    const readers = statements.filter(
      (other) => other !== statement && other.uses.some((name) => names.includes(name)),
    );
    const isWanted = names.some((name) => needed.has(name));
    if (!isWanted && readers.length > 0 && readers.every((reader) => demos.has(reader)))
      demos.add(statement);
  }
  return statements.filter((statement) => demos.has(statement));
}

function isVariable(name: string, statements: Statement[]): boolean {
  return statements.some(({ kind, names }) => kind === "variable" && names.includes(name));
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

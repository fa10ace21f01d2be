import { analysisOf, syntaxOf } from "../../../../languages/syntaxes.ts";
import type { TestBody } from "../../../record/test.ts";
import { demosIn, withoutStatements } from "../../replies/demos.ts";
import { readAssertions, readCalls } from "../../../source/assertions.ts";
import { importedModules, outline } from "../../../source/definitions.ts";
import type { Piece } from "../../../source/lexing.ts";
import { dedent, trimLines } from "../../../source/lines.ts";
import { HOLDS_TESTS } from "../../../source/plain-assertions.ts";
import { isDefinition, type Statement, textOf } from "../../../source/statement.ts";
import { ASSERTS } from "../../../source/test-functions.ts";
import { TEST_BLOCK } from "../../../source/test-step.ts";
import { isTestDefinition, READS_STDIN } from "../blocks/snippets.ts";

/** The assertions that only the jury has, whose literals are respelled for each proposal. */
const OWN_NOTATION = /^assert(?:Equal|Fails)\b/;

const FAILS = /\b(?:raise|throw|exitCode)\b|\b(?:exit|reject)\(/;

/** What a test in a message may import, and what it must take from the proposal. */
export interface KeeperHooks {
  language: string;
  defined: Set<string>;
  /** The paths of the case's files. Undefined where they are not known. */
  paths?: string[];
}

/** A user's test, which runs as it is. One assertion on one call is also read, for its values' sake. */
export function givenTests(source: string, language: string): TestBody[] {
  const script: TestBody = { form: "script", source };
  const { analysis, commands, pieces, tables, testFunction } = syntaxOf(language);
  if (!analysis) {
    const isOwn = pieces(source).length === 1 && OWN_NOTATION.test(source.trim());
    // A `main` that holds the assertions is run by its body.
    const isWrapped =
      !commands &&
      !testFunction?.test(source) &&
      outline(language, source).some(({ names }) => HOLDS_TESTS.test(names[0] ?? ""));
    const read =
      tables || isOwn || isWrapped ? readAssertions(language, source).filter(claimsSomething) : [];
    return read.length > 0 ? read : [script];
  }
  const actions = outline(language, source).filter(({ kind }) => kind !== "import");
  const [body, ...more] =
    actions.length === 1 && !analysis.tests.definesTests(source) ? readCalls(language, source) : [];
  const isOneCall = body?.form === "call" && more.length === 0 && claimsSomething(body);
  return [
    isOneCall && actions[0]?.kind === "other" && ASSERTS.test(source)
      ? { ...body, source }
      : script,
  ];
}

function claimsSomething(body: TestBody): boolean {
  return body.form !== "call" || (body.expected ?? body.raises ?? body.prints) !== undefined;
}

/** Whether the code checks anything when it is run, or defines a test that does. */
export function checksAnything(
  code: string,
  language: string,
  subjects = new Set<string>(),
): boolean {
  const lines = code.split("\n");
  const statements = outline(language, code);
  if (statements.filter(isDefinition).some((each) => isTestDefinition(each, lines))) return true;
  // Thousands of statements can share a line, which is then read once.
  const byLines = Map.groupBy(
    statements.filter((each) => !isDefinition(each)),
    ({ startLine, endLine }) => `${startLine}-${endLine}`,
  );
  return [...byLines.values()].some((sharing) => {
    const text = sharing[0] ? textOf(sharing[0], lines) : "";
    const usesSubject = sharing.some(({ uses }) => uses.some((name) => subjects.has(name)));
    return ASSERTS.test(text) || TEST_BLOCK.test(text) || (usesSubject && FAILS.test(text));
  });
}

/** A block of tests from a message, whole but for a copy of the code and any import of it that would fail. */
export function testsIn(
  block: string,
  { language, defined, paths }: KeeperHooks,
): TestBody[] | "unreadable" {
  const code = trimLines(dedent(block));
  const analysis = analysisOf(language);
  if (!analysis) return plainTestsIn(code, language, defined);
  if (!analysis.parses(code)) return "unreadable";
  const lines = code.split("\n");
  const statements = outline(language, code);
  const stems = paths?.map((path) =>
    path
      .replace(/(?:\/__init__|\/index)?\.\w+$/, "")
      .split("/")
      .at(-1),
  );
  const isSubject = (statement: Statement): boolean => {
    if (!statement.names.some((name) => defined.has(name))) return false;
    if (statement.kind !== "import")
      return isDefinition(statement) && !isTestDefinition(statement, lines);
    const [module = ""] = importedModules(language, textOf(statement, lines));
    return (
      !stems?.includes(analysis.modules.stemOf(module)) && !analysis.modules.isStandard(module)
    );
  };
  const source = trimLines(withoutStatements(lines, statements.filter(isSubject), statements));
  return givenTests(analysis.tests.withFrameworkImports?.(source) ?? source, language);
}

function plainTestsIn(code: string, language: string, defined: Set<string>): TestBody[] {
  const { commands, notation, tables, testFunction } = syntaxOf(language);
  if (tables) return givenTests(code, language);
  const isSubject = (piece: Piece): boolean =>
    !testFunction?.test(piece.code) &&
    (notation?.headerOf(piece)?.names.some((name) => defined.has(name)) ?? false);
  const all = syntaxOf(language).pieces(code);
  const isBesideCode = all.some(isSubject);
  const isKept = ({ code: piece }: Piece): boolean =>
    testFunction?.test(piece) || /^assert|^import .*junit/.test(piece);
  const pieces = isBesideCode ? all.filter(isKept) : all;
  const source = isBesideCode ? pieces.map(({ text }) => text).join("\n") : code;
  // Lines in the jury's own notation are a list of examples, and no script.
  const isList = pieces.every(({ code: piece }) => OWN_NOTATION.test(piece)) && !commands;
  return (isList ? pieces.map(({ text }) => text) : [source]).flatMap((each) =>
    givenTests(each, language),
  );
}

/** The tests that stand in a file beside its code, with the statements that lead up to them. */
export function testsBesideCode(
  code: string,
  language: string,
  path: string | undefined,
): TestBody[] {
  const lines = code.split("\n");
  const statements = outline(language, code);
  const demos = demosIn(statements, lines);
  const text = (statement: Statement): string => textOf(statement, lines);
  const isTest = (statement: Statement): boolean =>
    isDefinition(statement)
      ? isTestDefinition(statement, lines)
      : TEST_BLOCK.test(text(statement)) ||
        /^(?:before|after)\w*\(/.test(text(statement)) ||
        triesCode(statement);
  // An assertion on a program's input, or on its own constants, is part of the program.
  const readsInput = statements.some((each) => !isDefinition(each) && READS_STDIN.test(text(each)));
  const triesCode = (statement: Statement): boolean =>
    !readsInput && ASSERTS.test(text(statement)) && statement.uses.some((name) => tried.has(name));
  const tried = new Set(statements.filter(isDefinition).flatMap(({ names }) => names));
  for (const { names, uses } of demos) {
    if (uses.some((name) => tried.has(name))) for (const name of names) tried.add(name);
  }
  const tests = statements.filter(isTest);
  const last = tests.findLast((each) => !isDefinition(each));
  const used = new Set(tests.flatMap(({ uses }) => uses));
  // Between two assertions, a statement that defines nothing new changes what the second one sees.
  const first = tests.find((each) => !isDefinition(each));
  const isStepOfTest = ({ kind, names, startLine }: Statement): boolean =>
    (kind === "variable" || kind === "other") &&
    startLine > (first?.startLine ?? 0) &&
    startLine < (last?.startLine ?? 0) &&
    names.every((name) =>
      statements.some((each) => each.startLine < startLine && each.names.includes(name)),
    );
  const isNeeded = (statement: Statement): boolean => {
    if (statement.kind === "import") return statement.names.some((name) => used.has(name));
    if (isStepOfTest(statement)) return true;
    if (!demos.includes(statement) || statement.kind === "guard") return false;
    return (
      statement.startLine < (last?.startLine ?? 0) || statement.names.some((name) => used.has(name))
    );
  };
  const kept = statements.filter((each) => tests.includes(each) || isNeeded(each));
  const isKept = (_: string, index: number): boolean =>
    kept.some(({ startLine, endLine }) => startLine <= index + 1 && index < endLine);
  return tests.length > 0
    ? [{ form: "script", source: lines.filter(isKept).join("\n"), path }]
    : [];
}

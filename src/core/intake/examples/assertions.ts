import type { TestBody } from "../../record/test.ts";
import { readAssertions } from "../../source/assertions.ts";
import { outline } from "../../source/definitions.ts";
import { hasParser } from "../../source/language.ts";
import { isSql, statementsOf } from "../../source/lexing.ts";
import { isDefinition, type Statement, textOf } from "../../source/statement.ts";
import { readChain, readValue } from "./tokens.ts";

/** The tests in a piece of code, without the code under test or an import of it. */
export function testsIn(code: string, language: string, defined: Set<string>): TestBody[] {
  const lines = code.split("\n");
  const statements = outline(language, code);
  const isSubject = (each: Statement): boolean =>
    (isDefinition(each) || each.kind === "import") && each.names.some((name) => defined.has(name));
  for (const { startLine, endLine } of statements.filter(isSubject))
    lines.fill("", startLine - 1, endLine);
  return readAssertions(language, lines.join("\n")).filter(claimsSomething);
}

function claimsSomething(body: TestBody): boolean {
  return body.form !== "call" || (body.expected ?? body.raises ?? body.prints) !== undefined;
}

const PYTHON_EQUALITY = { opening: /^assert /, middle: /^ ?== ?/, closing: /^$/ };
const SCRIPT_EQUALITY = {
  opening: /^assert\.deepStrictEqual\(/,
  middle: /^, ?/,
  closing: /^\);?$/,
};
const PRIMITIVE_EQUALITIES = [
  { opening: /^assert\.strictEqual\(/, middle: /^, ?(?![[{]|new )/, closing: /^\);?$/ },
  { opening: /^assert\(/, middle: /^ ?=== ?(?![[{]|new )/, closing: /^\);?$/ },
];

/**
 * A test that was given as a script. It becomes a call, whose value can be shown and mutated, only
 * where that passes and fails just as the script does.
 */
export function givenTests(source: string, language: string): TestBody[] {
  if (hasParser(language)) return [givenTest(source, language)];
  // SQL and JUnit have no form that runs as a script.
  const isSplit =
    isSql(language) || source.includes("@Test") || statementsOf(language, source).length === 1;
  const read = isSplit ? readAssertions(language, source).filter(claimsSomething) : [];
  return read.length > 0 ? read : [{ form: "script", source }];
}

function givenTest(source: string, language: string): TestBody {
  const script: TestBody = { form: "script", source };
  const statements = outline(language, source);
  const [only] = statements;
  const line = source.trim();
  if (!only || statements.length > 1 || textOf(only, source.split("\n")).trim() !== line)
    return script;
  const shapes =
    language === "python" ? [PYTHON_EQUALITY] : [SCRIPT_EQUALITY, ...PRIMITIVE_EQUALITIES];
  for (const { opening, middle, closing } of shapes) {
    const start = opening.exec(line)?.[0].length;
    const call = start === undefined ? null : readChain(line, start);
    const link = call && middle.exec(line.slice(call.end));
    const value = link && readValue(line, call.end + link[0].length);
    if (!value || !closing.test(line.slice(value.end))) continue;
    // A call's floats are compared with a tolerance, and a script's exactly.
    const isExact = !value.tokens.some(({ kind, text }) => kind === "number" && /[.e]/i.test(text));
    const [body] = readAssertions(language, line);
    if (isExact && body?.form === "call" && body.expected !== undefined) return body;
  }
  return script;
}

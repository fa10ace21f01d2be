import { outline } from "./definitions.ts";
import { trimLines } from "./lines.ts";
import { analysisOf } from "../../languages/syntaxes.ts";
import { isDefinition, type Statement, textOf } from "./statement.ts";
import { TEST_BLOCK } from "./test-step.ts";

/** Anywhere in a statement, and not only at the start of a line. */
export const ASSERTS =
  /(?<![\w$.])(?:assert\b|expect\(|raises\(|(?:deep|deepStrict|strict)Equal\()|\.assert\w*[(.]|\bpytest\.(?:raises|fail|warns)\(|\bAssertionError\b|\bself\.fail\(/;
const HOOK = /^(?:before|after)(?:Each|All)?\(/;

/**
 * Parts a juror's source into its test functions and the rest. Each function comes whole, after all
 * that the file sets up.
 */
export function splitTestFunctions(
  language: string,
  source: string,
): { whole: string[]; rest: string } {
  const lines = source.split("\n");
  const statements = outline(language, source);
  const splitBlock = analysisOf(language)?.tests.splitBlock;
  const text = (statement: Statement): string => textOf(statement, lines);
  const isHelper = ({ names }: Statement): boolean =>
    statements.some(
      (other) =>
        (isDefinition(other) || TEST_BLOCK.test(text(other))) &&
        other.names[0] !== names[0] &&
        other.uses.includes(names[0] ?? ""),
    );
  const isTest = (statement: Statement): boolean => {
    const [name = ""] = statement.names;
    if (!isDefinition(statement))
      return splitBlock !== undefined && TEST_BLOCK.test(text(statement).split("\n")[0] ?? "");
    if (!ASSERTS.test(text(statement)) || isHelper(statement)) return false;
    if (statement.kind === "class") return testMethods(statement).length > 0;
    return /^(?:test|check$)/.test(name) || new RegExp(`^(?!@)[^(]*\\(\\)`).test(text(statement));
  };
  const tests = statements.filter(isTest);
  const names = tests.flatMap((each) => each.names);
  const runsTests = (statement: Statement): boolean =>
    !isDefinition(statement) && statement.uses.some((name) => names.includes(name));
  const others = statements.filter((each) => !tests.includes(each) && !runsTests(each));
  const setsUp = (statement: Statement): boolean =>
    statement.kind === "other"
      ? HOOK.test(text(statement)) ||
        !(
          ASSERTS.test(text(statement)) ||
          /^(?:print|console\.log|\w+\.main)\(/.test(text(statement))
        )
      : statement.kind !== "guard";
  const setup = [...new Set(others.filter(setsUp).map(text))];

  const partsOf = (test: Statement): string[] => {
    const [name = ""] = test.names;
    if (test.kind === "class") return byMethod(test, lines);
    if (test.kind !== "function") return splitBlock?.(text(test)) ?? [];
    if (name.startsWith("test")) return [text(test)];
    const given = statements.find(
      (each) => each.kind === "other" && text(each).startsWith(`${name}(`),
    );
    if (name === "check") return [[text(test), ...(given ? [text(given)] : [])].join("\n")];
    return [`${text(test)}\n${/^[^(]*\basync\b/.test(text(test)) ? "await " : ""}${name}()`];
  };
  const whole = tests.flatMap(partsOf).map((test) => [...setup, test].join("\n"));
  const rest = [...lines];
  for (const { startLine, endLine } of statements.filter((each) => !others.includes(each))) {
    rest.fill("", startLine - 1, endLine);
  }
  return { whole, rest: rest.join("\n") };
}

function testMethods({ members }: Statement): Statement[] {
  return members.filter(({ kind, names }) => kind === "function" && names[0]?.startsWith("test"));
}

/** The class once for each of its tests, without the others. */
function byMethod(owner: Statement, lines: string[]): string[] {
  const methods = testMethods(owner);
  return methods.map((method) => {
    const isOthers = (line: number): boolean =>
      methods.some((other) => other !== method && other.startLine <= line && line <= other.endLine);
    const kept = lines.filter(
      (_, index) => index + 1 >= owner.startLine && index < owner.endLine && !isOthers(index + 1),
    );
    return trimLines(kept.join("\n").replace(/\n{3,}/g, "\n\n"));
  });
}

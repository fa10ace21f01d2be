import type { SyntaxNode } from "@lezer/common";
import { fixtureSetup, isFixture, parameterRows } from "./pytest-parameters.ts";
import { comparisonIn, operand, readClaim } from "./claims.ts";
import { boundNames, isMainGuard, usedNames } from "./outline.ts";
import {
  mentionsIn,
  parsePython,
  partsOf,
  readCall,
  statementsOf,
  statementSource,
  undecorated,
} from "./tree.ts";
import { renamed } from "../../../core/source/rename.ts";
import { descendants, hasError, sourceOf } from "../../../core/source/syntax-tree.ts";
import type { Preparation, Step } from "../../../core/source/test-step.ts";

const RUNNERS = /^((unittest|pytest)\.main|doctest\.testmod|(sys\.)?exit)$/;

/** Gives a test method's statements the `self` that they had in their class. */
const SELF: Preparation = {
  kind: "setup",
  source: "import unittest\nself = unittest.TestCase()",
  names: ["self"],
  uses: [],
  fixed: false,
};

interface File {
  source: string;
  statements: SyntaxNode[];
  /** Functions that assert. A call to one is an assertion, unless the function is read as a test. */
  asserting: Map<string, SyntaxNode>;
}

export function pythonSteps(text: string): Step[] {
  const source = withoutBrokenLines(text);
  const statements = statementsOf(parsePython(source));
  const file: File = { source, statements, asserting: new Map() };
  for (const node of statements) {
    const isFunction = undecorated(node).name === "FunctionDefinition";
    if (isFunction && asserts(node, file)) file.asserting.set(nameOf(node, source), node);
  }
  return statements.flatMap((node) => stepsOf(node, file));
}

const MOST_BROKEN_LINES = 20;

/** An open bracket spoils all that follows it, so the line where a broken statement starts goes first. */
export function withoutBrokenLines(text: string): string {
  let source = text;
  for (let dropped = 0; dropped < MOST_BROKEN_LINES; dropped++) {
    let broken: SyntaxNode | null | undefined = descendants(parsePython(source)).find(
      (node) => node.type.isError,
    );
    if (!broken) break;
    while (
      broken.parent &&
      !/Statement|Definition/.test(broken.name) &&
      broken.parent.name !== "Script"
    ) {
      broken = broken.parent;
    }
    const start = source.lastIndexOf("\n", Math.min(broken.from, source.trimEnd().length - 1)) + 1;
    const end = source.indexOf("\n", start);
    source = source.slice(0, start) + (end === -1 ? "" : source.slice(end + 1));
  }
  return source;
}

function nameOf(node: SyntaxNode, source: string): string {
  return boundNames(node, source)[0] ?? "";
}

function parametersOf(node: SyntaxNode, source: string): string[] {
  const names = undecorated(node).getChild("ParamList")?.getChildren("VariableName") ?? [];
  return names.map((name) => sourceOf(name, source)).filter((name) => name !== "self");
}

function asserts(node: SyntaxNode, { source, asserting }: File): boolean {
  return descendants(node).some((part) => {
    if (part.name === "AssertStatement") return true;
    if (part.name === "RaiseStatement") return sourceOf(part, source).includes("AssertionError");
    const callee = readCall(part, source)?.callee ?? "";
    return (
      /(^|\.)(assert[A-Z_]\w*|raises)$|^(self|pytest)\.fail$/.test(callee) || asserting.has(callee)
    );
  });
}

function bodySteps(node: SyntaxNode, file: File): Step[] {
  return statementsOf(undecorated(node).getChild("Body")).flatMap((part) => stepsOf(part, file));
}

function stepsOf(node: SyntaxNode, file: File): Step[] {
  const { source } = file;
  if (hasError(node) || node.name === "PassStatement" || node.name === "ReturnStatement") return [];
  if (isMainGuard(node, source)) return bodySteps(node, file);
  if (undecorated(node).name === "ClassDefinition") return classSteps(node, file);
  if (undecorated(node).name === "FunctionDefinition") return functionSteps(node, file);
  const claim = readClaim(node, source);
  if (claim?.kind === "equals" || claim?.kind === "raises") {
    const written = { source: statementSource(node, source), uses: usedNames(node, source) };
    return [{ ...claim, written }];
  }
  const stated = comparisonIn(node, source);
  if (stated) return [stated];
  const called =
    node.name === "ExpressionStatement" && node.firstChild
      ? callSteps(node.firstChild, file)
      : null;
  if (called) return called;
  // A handler that only reports the error would hide it from the check.
  if (node.name === "TryStatement" && !asserts(node, file)) return triedSteps(node, file);
  if (!asserts(node, file)) return [preparation(node, source)];
  return [{ kind: "script", source: statementSource(node, source), uses: usedNames(node, source) }];
}

function triedSteps(node: SyntaxNode, file: File): Step[] {
  const steps = bodySteps(node, file);
  const tries = steps.some(
    (step) => step.kind === "input" || (step.kind === "setup" && step.value),
  );
  return tries ? [{ kind: "group", steps }] : [preparation(node, file.source)];
}

function preparation(node: SyntaxNode, source: string): Preparation {
  const [target, sign, value, extra] = partsOf(node);
  const fixed = /Import|Definition/.test(undecorated(node).name);
  const isPlain = target?.name === "VariableName" && sign?.name === "AssignOp" && !extra;
  return {
    kind: "setup",
    source: statementSource(node, source),
    names: boundNames(node, source),
    uses: usedNames(node, source),
    fixed,
    acts: !fixed && node.getChild("Body") !== null,
    ...(isPlain && value ? { value: operand(value, source) } : {}),
  };
}

function callSteps(node: SyntaxNode, file: File): Step[] | null {
  const { source, asserting } = file;
  const call = readCall(node.name === "AwaitExpression" ? partsOf(node)[1] : node, source);
  if (!call) return node.name === "BinaryExpression" ? null : [];
  const [argument] = call.positional;
  if (RUNNERS.test(call.callee)) return [];
  if (call.callee === "asyncio.run" && argument) return callSteps(argument, file);
  if (call.callee === "print") {
    const printed = call.positional.flatMap((part) => {
      return part.name === "FormatString"
        ? part.getChildren("FormatReplacement").flatMap((slot) => partsOf(slot)[0] ?? [])
        : part;
    });
    const inputs = printed
      .map((part) => operand(part, source))
      .filter((actual) => actual.uses.length > 0);
    return inputs.map((actual) => ({ kind: "input", actual, printed: true }));
  }
  const checker = asserting.get(call.callee);
  if (!checker)
    return asserts(node, file)
      ? null
      : [{ kind: "input", actual: operand(node, source), printed: false }];
  const [parameter, ...more] = parametersOf(checker, source);
  if (!parameter) return [];
  if (more.length > 0 || argument?.name !== "VariableName") return null;
  // `check(candidate)` is a test of the function that it is handed.
  const text = statementSource(checker, source);
  const body = renamed(text, mentionsIn(text), parameter, sourceOf(argument, source));
  const others = new Map([...asserting].filter(([name]) => name !== call.callee));
  const [definition] = statementsOf(parsePython(body));
  return definition
    ? [
        {
          kind: "group",
          steps: bodySteps(definition, { source: body, statements: [], asserting: others }),
        },
      ]
    : null;
}

function functionSteps(node: SyntaxNode, file: File): Step[] {
  const { source } = file;
  const name = nameOf(node, source);
  const isTest = /^(test|main$)/i.test(name) || file.asserting.has(name);
  const parameters = parametersOf(node, source);
  const rows = isTest ? parameterRows(node, source) : null;
  if (rows)
    return rows.map((row) => ({ kind: "group", steps: [...row, ...bodySteps(node, file)] }));
  if (isFixture(node, source)) return [];
  const fixtures = parameters.flatMap(
    (parameter) => fixtureSetup(parameter, file.statements, source) ?? [],
  );
  if (isTest && fixtures.length === parameters.length) {
    file.asserting.set(name, node);
    return [{ kind: "group", steps: [...fixtures, ...bodySteps(node, file)] }];
  }
  return [preparation(node, source)];
}

function classSteps(node: SyntaxNode, file: File): Step[] {
  const { source } = file;
  const methods = statementsOf(undecorated(node).getChild("Body"));
  const named = (pattern: RegExp): SyntaxNode[] =>
    methods.filter((method) => pattern.test(nameOf(method, source)));
  const tests = named(/^test/);
  if (tests.length === 0) return [preparation(node, source)];
  const before = named(/^(setUp|setup_method)$/).flatMap((method) => bodySteps(method, file));
  return tests.map((test) => ({
    kind: "group",
    steps: [SELF, ...before, ...functionSteps(test, file)],
  }));
}

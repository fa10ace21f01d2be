import type { AnyNode } from "acorn";
import MagicString from "magic-string";
import type { Transform } from "sucrase";
import { boundNames, declaredValue } from "../../../core/source/script-outline.ts";
import { codeOf, isFunction, nodesIn, type ScriptTree } from "../../../core/source/script-tree.ts";
import { accessorsOf } from "../../../core/source/staging.ts";
import type { RunnableBody } from "../language.ts";
import { compile, isModuleSyntax, throwing } from "./compile.ts";

const ASSERTION = /^(console\.assert|assert(\.strict)?(\.ok)?)$/;
const COMPARISON = /^([=!]==?|[<>]=?)$/;

/** Turns a call or a script into the body of an async function, which the runner gives a scope. */
export function prepareTest(body: RunnableBody, transforms: Transform[]): object {
  if (body.form === "program") return body;
  try {
    if (body.form === "script") return { ...body, source: prepareScript(body.source, transforms) };
    // An array keeps a promise or a thenable from being awaited on its way out.
    const steps = [
      body.setup ?? "",
      `await __test.call(async () => [${watched(body.call, transforms)}\n])`,
      body.expected && `await __test.expected(async () => [${expression(body.expected)}\n])`,
    ];
    const source = withoutImports(steps.join("\n;"), transforms).code;
    return { ...body, source };
  } catch (error) {
    return { form: body.form, source: throwing(error) };
  }
}

/** The body of an async function that makes each of the harness's top-level names a global. */
export function prepareHarness(source: string, transforms: Transform[]): string {
  try {
    const { code } = compile(source, transforms, { keepUnusedImports: true });
    return withoutImports(`${code}\n;__share(${accessorsOf("javascript", code)});`, []).code;
  } catch (error) {
    return throwing(error);
  }
}

function expression(source: string): string {
  return source.trim().replace(/;$/, "");
}

function withoutImports(source: string, transforms: Transform[]): ScriptTree {
  const tree = compile(source, transforms);
  const imports = nodesIn(tree.program).some(
    (node) => isModuleSyntax(node) || node.type === "ImportExpression",
  );
  return imports ? compile(tree.code, ["imports"]) : tree;
}

/** Passes the arguments of the outermost call through the runner, which looks for changes in them. */
function watched(call: string, transforms: Transform[]): string {
  const { program, code } = compile(`(${expression(call)}\n)`, transforms);
  const [statement] = program.body;
  let node: AnyNode | undefined =
    statement?.type === "ExpressionStatement" ? statement.expression : undefined;
  if (node?.type === "AwaitExpression") node = node.argument;
  if (node?.type !== "CallExpression" || node.arguments.length === 0) return code;
  const text = new MagicString(code);
  text.appendLeft(code.indexOf("(", node.callee.end) + 1, "...__test.watch([");
  return text.appendLeft(node.end - 1, "])").toString();
}

function prepareScript(source: string, transforms: Transform[]): string {
  const explained = explainComparisons(compile(source, transforms));
  const tree = withoutImports(explained, []);
  const calls = uncalledTests(tree).map((name) => `\n;await ${name}();`);
  return tree.code + calls.join("");
}

/** Lets `assert(a === b)` say what each side was. */
function explainComparisons({ program, code }: ScriptTree): string {
  const text = new MagicString(code);
  for (const node of nodesIn(program)) {
    if (node.type !== "CallExpression" || !ASSERTION.test(codeOf(node.callee, code))) continue;
    const [claim] = node.arguments;
    if (claim?.type !== "BinaryExpression" || !COMPARISON.test(claim.operator)) continue;
    const { operator, left, right } = claim;
    const gap = code.slice(left.end, right.start).replace(/\/\/.*|\/\*[^]*?\*\//g, blank);
    const place = left.end + gap.indexOf(operator);
    const source = JSON.stringify(codeOf(claim, code).replace(/\s+/g, " ").slice(0, 400));
    text.update(place, place + operator.length, ",");
    text.prependRight(claim.start, `__test.compare(${source}, "${operator}", `);
    text.appendLeft(claim.end, `, (left, right) => left ${operator} right)`);
  }
  return text.toString();
}

function blank(text: string): string {
  return " ".repeat(text.length);
}

/** A script that only defines `function testSum()` would otherwise pass for nothing. */
function uncalledTests({ program, code }: ScriptTree): string[] {
  const mentions = nodesIn(program).filter((node) => node.type === "Identifier");
  return program.body.flatMap((node) => {
    const [name] = boundNames(node, code);
    const value = declaredValue(node);
    if (!name || !/^(test|check$|runTests)/.test(name) || !isFunction(value)) return [];
    const isUsed = mentions.some((each) => each.name === name && each.start >= node.end);
    const isHoisted = mentions.some((each) => each.name === name && each.end <= node.start);
    return isUsed || isHoisted ? [] : [name];
  });
}

import type { AnyNode } from "acorn";
import MagicString from "magic-string";
import type { Transform } from "sucrase";
import { boundNames, declaredValue } from "./syntax/outline.ts";
import { isFunction, nodesIn, type ScriptTree } from "./syntax/tree.ts";
import { writtenSource } from "../../core/source/show-test.ts";
import { SETS_TIME } from "../../core/source/staging.ts";
import type { RunnableBody } from "../language.ts";
import { compile, isModuleSyntax, throwing } from "./compile.ts";
import { accessorsOf } from "./syntax/world.ts";
import { withHooks } from "./watch-test.ts";

const DEFINES_TESTS = /node:test|(?<![\w$.])(?:test|it|describe|suite|context)(?:\.\w+)?\(/;
const CHANGES_GLOBALS =
  /\b(?:console|process|global(?:This)?|Math|Date|JSON|prototype)\.[\w.]+ =[^=]/;

/** Gives the runner a test's source as a module, or as the body of an async function. */
export function prepareTest(body: RunnableBody, transforms: Transform[]): object {
  if (body.form === "program") return body;
  const written = writtenSource(body);
  const isWritten = written !== undefined;
  try {
    const tree = isWritten ? compile(written, transforms) : callSteps(body, transforms);
    const calls = uncalledTests(tree).map((name) => `\n;await ${name}();`);
    const call = body.form === "call" ? body.call : undefined;
    const source = isWritten ? withHooks(tree, call) + calls.join("") : tree.code;
    const isModule = nodesIn(tree.program).some(importsAnything);
    // A test that moves the clock is not written for plain Node, and may leave its timers running.
    const isUsers = body.isUsers && !SETS_TIME.test(source);
    // node:test reports only as its process ends, and a user's script may depend on how that does.
    const alone =
      isWritten &&
      ((isUsers && body.form === "script") ||
        DEFINES_TESTS.test(written) ||
        CHANGES_GLOBALS.test(written));
    return { ...body, source, isWritten, isModule, isUsers, alone };
  } catch (error) {
    return { form: body.form, source: throwing(error) };
  }
}

function callSteps(body: RunnableBody, transforms: Transform[]): ScriptTree {
  const { setup = "", call = "", expected = "" } = body.form === "call" ? body : {};
  // An array keeps a promise or a thenable from being awaited on its way out.
  const steps = [
    setup,
    `await __test.call(async () => [${watched(call, transforms)}\n])`,
    expected && `await __test.expected(async () => [${expression(expected)}\n])`,
  ];
  return compile(steps.join("\n;"), transforms);
}

/** The body of an async function that makes each of the harness's top-level names a global. */
export function prepareHarness(source: string, transforms: Transform[]): string {
  try {
    const { code } = compile(source, transforms, { keepUnusedImports: true });
    const tree = compile(`${code}\n;__share(${accessorsOf("javascript", code)});`, []);
    return nodesIn(tree.program).some(importsAnything)
      ? compile(tree.code, ["imports"]).code
      : tree.code;
  } catch (error) {
    return throwing(error);
  }
}

function importsAnything(node: AnyNode): boolean {
  return isModuleSyntax(node) || node.type === "ImportExpression";
}

function expression(source: string): string {
  return source.trim().replace(/;$/, "");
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

import type { AnyNode } from "acorn";
import { dedent, indentOf } from "../../../core/source/lines.ts";
import { callIn, comparisonIn, operand, readClaim } from "./claims.ts";
import { boundNames, declaredValue, isMainGuard, usedNames } from "./outline.ts";
import {
  codeOf,
  type FunctionNode,
  isFunction,
  moduleOf,
  nodesIn,
  parseScript,
  type ScriptTree,
} from "./tree.ts";
import type { Preparation, Step } from "../../../core/source/test-step.ts";

const BLOCKS = /^(describe|suite|context|it|test|t\.test|Deno\.test)(\.only)?$/;
const HOOKS = /^before(Each|All)?$/;
const ASSERTION =
  /^(t\.|console\.)?assert|^expect\(|^(strictEqual|deepEqual|deepStrictEqual|throws)$/;

interface File {
  code: string;
  /** Functions that assert, and whether each has been read as a test of its own. */
  asserting: Map<string, boolean>;
}

export function scriptSteps(language: string, source: string): Step[] {
  const tree = parseWithoutBrokenLines(language, source);
  if (!tree) return [];
  const file: File = { code: tree.code, asserting: new Map() };
  for (const node of tree.program.body) {
    const value = declaredValue(node);
    const [name] = boundNames(node, tree.code);
    if (name && isFunction(value) && (asserts(value, file) || /^(test|main$)/.test(name))) {
      file.asserting.set(name, value.params.length === 0);
    }
  }
  return tree.program.body.flatMap((node) => stepsOf(node, file));
}

const MOST_BROKEN_LINES = 20;
const CLOSERS = ["", "\n}", "\n});", "\n});\n});"];

/** Drops a line that is broken in itself, or else the end, closing the blocks that the cut left open. */
export function parseWithoutBrokenLines(language: string, source: string): ScriptTree | null {
  const whole = parseScript(language, source);
  if (whole) return whole;
  const lines = source.split("\n").filter((line) => {
    const isOneLiner = ASSERTION.test(line.trimStart()) && line.trimEnd().endsWith(";");
    return !isOneLiner || parseScript(language, line) !== null;
  });
  for (let end = lines.length; end > Math.max(0, lines.length - MOST_BROKEN_LINES); end--) {
    for (const closer of CLOSERS) {
      const tree = parseScript(language, lines.slice(0, end).join("\n") + closer);
      if (tree) return tree;
    }
  }
  return null;
}

function asserts(node: AnyNode, { code, asserting }: File): boolean {
  return nodesIn(node).some((part) => {
    if (part.type === "ThrowStatement") return /^(If|For|Try)/.test(node.type);
    const callee = part.type === "CallExpression" ? codeOf(part.callee, code) : "";
    return ASSERTION.test(callee) || asserting.has(callee);
  });
}

function bodySteps({ body }: FunctionNode, file: File): Step[] {
  const statements = body.type === "BlockStatement" ? body.body : [body];
  return statements.flatMap((node) => stepsOf(node, file));
}

function stepsOf(node: AnyNode, file: File): Step[] {
  const { code, asserting } = file;
  const value = declaredValue(node);
  const [name = ""] = boundNames(node, code);
  if (node.type === "EmptyStatement" || "directive" in node) return [];
  if (node.type === "ReturnStatement") return node.argument ? stepsOf(node.argument, file) : [];
  if (node.type === "IfStatement" && isMainGuard(node, code)) return stepsOf(node.consequent, file);
  if (node.type === "BlockStatement") {
    return [{ kind: "group", steps: node.body.flatMap((part) => stepsOf(part, file)) }];
  }
  // A handler that only reports the error would hide it from the check.
  if (node.type === "TryStatement" && !asserts(node, file)) return stepsOf(node.block, file);
  if (isFunction(value) && asserting.get(name))
    return [{ kind: "group", steps: bodySteps(value, file) }];
  const called = callSteps(node, file);
  if (called) return called;
  if (isFunction(value) || !asserts(node, file)) return [preparation(node, code)];
  return [{ kind: "script", source: statementSource(node, code), uses: usedNames(node) }];
}

function callSteps(node: AnyNode, file: File): Step[] | null {
  const { code, asserting } = file;
  const call = callIn(node);
  const stated = comparisonIn(
    call && codeOf(call.callee, code) === "console.log" ? call.arguments.at(-1) : node,
    code,
  );
  if (stated) return [stated];
  if (!call) return null;
  const callee = codeOf(call.callee, code);
  const operands: AnyNode[] = [call.callee, ...call.arguments];
  const block = operands.find(isFunction);
  if (block && HOOKS.test(callee)) return bodySteps(block, file);
  if (block && (block === call.callee || BLOCKS.test(callee)))
    return [{ kind: "group", steps: bodySteps(block, file) }];
  if (
    asserting.get(callee.replace(/\(\)\.(then|catch)$/, "")) ||
    /^after|\.(skip|todo)$/.test(callee)
  )
    return [];
  const claim = asserting.has(callee) ? null : readClaim(call, code);
  if (claim?.kind === "equals" || claim?.kind === "raises") {
    return [{ ...claim, written: { source: statementSource(node, code), uses: usedNames(node) } }];
  }
  if (asserts(node, file)) return null;
  if (!callee.startsWith("console.")) {
    const expression = node.type === "ExpressionStatement" ? node.expression : node;
    return [{ kind: "input", actual: operand(expression, code), printed: false }];
  }
  const printed = call.arguments.flatMap((part): AnyNode[] =>
    part.type === "TemplateLiteral" ? part.expressions : [part],
  );
  const inputs = printed
    .map((part) => operand(part, code))
    .filter((actual) => actual.uses.length > 0);
  return inputs.map((actual) => ({ kind: "input", actual, printed: true }));
}

function preparation(node: AnyNode, code: string): Preparation {
  const value = declaredValue(node);
  const names = boundNames(node, code);
  const isPlain =
    node.type === "VariableDeclaration" &&
    node.declarations.length === 1 &&
    node.declarations[0]?.id.type === "Identifier";
  const imports = moduleOf(value.type === "MemberExpression" ? value.object : value) !== null;
  const fixed =
    node.type !== "ExpressionStatement" &&
    (isFunction(value) || value.type.startsWith("Class") || imports);
  return {
    kind: "setup",
    source: statementSource(node, code),
    names: names.filter((name) => !name.includes(".")),
    uses: usedNames(node),
    fixed,
    acts: /^(For|While|DoWhile|If|Switch)/.test(node.type),
    ...(isPlain && !fixed && value !== node ? { value: operand(value, code) } : {}),
  };
}

/** A statement as it would be written at the top level. */
function statementSource(node: AnyNode, code: string): string {
  const margin = indentOf(code.slice(code.lastIndexOf("\n", node.start) + 1, node.start + 1));
  const text = codeOf(node, code);
  const source = text.includes("`") ? text : dedent(margin + text);
  return source.endsWith(";") ||
    /^(Function|Class)Declaration$|(?<!Expression)Statement$/.test(node.type)
    ? source
    : `${source};`;
}

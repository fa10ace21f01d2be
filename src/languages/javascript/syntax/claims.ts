import type { AnyNode, CallExpression } from "acorn";
import { usedNames } from "./outline.ts";
import { codeOf, isFunction, nodesIn } from "./tree.ts";
import type { Operand, Step } from "../../../core/source/test-step.ts";

const CONSTRUCTORS = /^(Set|Map|Date|Array|BigInt|Number|String|\w+Array|Array\.(from|of))$/;
const CONSTANTS = new Map([
  ["toBeNull", "null"],
  ["toBeUndefined", "undefined"],
  ["toBeNaN", "NaN"],
]);

export function operand(node: AnyNode, code: string): Operand {
  const calls = nodesIn(node).filter((part) => "callee" in part);
  return {
    source: codeOf(node, code),
    uses: usedNames(node),
    isValue: calls.every(({ callee }) => CONSTRUCTORS.test(codeOf(callee, code))),
  };
}

/** The call that a statement or an expression consists of, awaited or not. */
export function callIn(node: AnyNode | undefined): CallExpression | null {
  if (node?.type === "ExpressionStatement") return callIn(node.expression);
  if (node?.type === "AwaitExpression") return callIn(node.argument);
  return node?.type === "CallExpression" ? node : null;
}

/** What an assertion says of one call, if it is about one. */
export function readClaim(call: CallExpression, code: string): Step | null {
  const callee = codeOf(call.callee, code)
    .replace(/^t\.assert/, "assert")
    .replace(".strict.", ".");
  if (callee.startsWith("expect(")) return expectation(call, code);
  const [first, second] = call.arguments;
  if (!first) return null;
  if (/^(assert|assert\.ok|console\.assert)$/.test(callee)) return condition(first, true, code);
  if (/^(assert\.)?(throws|rejects)$/.test(callee)) return raises(first, second, code);
  const equates = /^(assert\.)?(equal|strictEqual|deepEqual|deepStrictEqual)$|^assertEquals?$/.test(
    callee,
  );
  return equates && second ? equality(first, second, code) : null;
}

/** A comparison that is printed, or left bare, says what its writer expects. */
export function comparisonIn(node: AnyNode | undefined, code: string): Step | null {
  if (node?.type === "ExpressionStatement") return comparisonIn(node.expression, code);
  const equates = node?.type === "BinaryExpression" && node.operator.startsWith("==");
  const claim = equates ? equality(node.left, node.right, code) : null;
  if (!node || claim?.kind !== "equals") return null;
  const written = { source: `assert.ok(${codeOf(node, code)});`, uses: usedNames(node) };
  return { ...claim, written };
}

function equalsConstant(actual: Operand, source: string): Step {
  return { kind: "equals", actual, expected: { source, uses: [], isValue: true } };
}

function condition(node: AnyNode, truth: boolean, code: string): Step | null {
  if (node.type === "UnaryExpression" && node.operator === "!")
    return condition(node.argument, !truth, code);
  if (
    node.type === "BinaryExpression" &&
    truth &&
    (node.operator === "===" || node.operator === "==")
  ) {
    return equality(node.left, node.right, code);
  }
  const actual = operand(node, code);
  if (node.type === "BinaryExpression" || node.type === "LogicalExpression") return null;
  // Any truthy value passes such an assertion, and not only true itself.
  return equalsConstant({ ...actual, source: `Boolean(${actual.source})` }, String(truth));
}

function equality(left: AnyNode, right: AnyNode, code: string): Step {
  const [actual, expected] = [left, right].map((side) => {
    const call = callIn(side);
    return call && codeOf(call.callee, code) === "JSON.stringify" ? call.arguments[0] : undefined;
  });
  if (actual && expected) return equality(actual, expected, code);
  return { kind: "equals", actual: operand(left, code), expected: operand(right, code) };
}

function raises(thrower: AnyNode, error: AnyNode | undefined, code: string): Step | null {
  let call = thrower;
  if (isFunction(thrower)) {
    const [only, ...more] =
      thrower.body.type === "BlockStatement" ? thrower.body.body : [thrower.body];
    if (!only || more.length > 0) return null;
    call = only.type === "ExpressionStatement" ? only.expression : only;
  }
  if (!/Call|New|Await/.test(call.type)) return null;
  if (!error) return { kind: "raises", actual: operand(call, code), error: "Error" };
  // A pattern for the message is more than a `raises` can say.
  return error.type === "Identifier"
    ? { kind: "raises", actual: operand(call, code), error: error.name }
    : null;
}

function expectation(call: CallExpression, code: string): Step | null {
  const path: string[] = [];
  let subject: AnyNode = call.callee;
  for (; subject.type === "MemberExpression"; subject = subject.object) {
    path.unshift(codeOf(subject.property, code));
  }
  const actual = callIn(subject)?.arguments[0];
  const [wanted] = call.arguments;
  const matcher = (path.at(-1) ?? "").replace(/^(toStrictEqual|equal|eql)$/, "toEqual");
  if (!actual) return null;
  const negated = path.includes("not");
  if (matcher === "toBeTruthy" || matcher === "toBeFalsy") {
    return condition(actual, (matcher === "toBeTruthy") !== negated, code);
  }
  if (negated || path.includes("resolves")) return null;
  if (matcher.startsWith("toThrow")) return raises(actual, wanted, code);
  if (path.includes("rejects")) return null;
  if (wanted && (matcher === "toBe" || matcher === "toEqual"))
    return equality(actual, wanted, code);
  const constant = CONSTANTS.get(matcher);
  return constant ? equalsConstant(operand(actual, code), constant) : null;
}

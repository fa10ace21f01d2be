import type { AnyNode, CallExpression } from "acorn";
import { usedNames } from "./script-outline.ts";
import { codeOf, isFunction, nodesIn } from "./script-tree.ts";
import type { Operand, Step } from "./test-step.ts";

const CONSTRUCTORS = /^(Set|Map|Date|Array|BigInt|Number|String|\w+Array|Array\.(from|of))$/;
const CONSTANTS = new Map([
  ["toBeNull", "null"],
  ["toBeUndefined", "undefined"],
  ["toBeNaN", "NaN"],
]);

/** Matchers that are not plain equality, as conditions. */
const CONDITIONS = new Map<string, (actual: string, wanted: string, digits: string) => string>([
  ["toBe", (actual, wanted) => `Object.is(${actual}, ${wanted})`],
  ["toEqual", (actual, wanted) => `JSON.stringify(${actual}) === JSON.stringify(${wanted})`],
  ["toBeNull", (actual) => `(${actual}) === null`],
  ["toBeDefined", (actual) => `(${actual}) !== undefined`],
  ["toBeGreaterThan", (actual, wanted) => `(${actual}) > (${wanted})`],
  ["toBeGreaterThanOrEqual", (actual, wanted) => `(${actual}) >= (${wanted})`],
  ["toBeLessThan", (actual, wanted) => `(${actual}) < (${wanted})`],
  ["toBeLessThanOrEqual", (actual, wanted) => `(${actual}) <= (${wanted})`],
  ["toBeInstanceOf", (actual, wanted) => `(${actual}) instanceof ${wanted}`],
  ["toContain", (actual, wanted) => `(${actual}).includes(${wanted})`],
  ["toHaveLength", (actual, wanted) => `(${actual}).length === ${wanted}`],
  ["toMatch", (actual, wanted) => `(${actual}).match(${wanted})`],
  [
    "toBeCloseTo",
    (actual, wanted, digits) => `Math.abs((${actual}) - (${wanted})) < 10 ** -${digits || 2} / 2`,
  ],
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

/** The claim that a call makes, if it is one that can be stated with `assert` alone. */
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
  return equates ? equality(node.left, node.right, code) : null;
}

function equalsConstant(actual: Operand, source: string): Step {
  return { kind: "equals", actual, expected: { source, uses: [], isValue: true } };
}

function script(check: string, nodes: AnyNode[]): Step {
  return { kind: "script", source: `assert.ok(${check});`, uses: nodes.flatMap(usedNames) };
}

function condition(node: AnyNode, truth: boolean, code: string): Step {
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
  if (node.type === "BinaryExpression" || node.type === "LogicalExpression") {
    return script(truth ? actual.source : `!(${actual.source})`, [node]);
  }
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
  const [wanted, digits] = call.arguments;
  const matcher = (path.at(-1) ?? "").replace(/^(toStrictEqual|equal|eql)$/, "toEqual");
  if (!actual) return null;
  const negated = path.includes("not");
  if (matcher === "toBeTruthy" || matcher === "toBeFalsy") {
    return condition(actual, (matcher === "toBeTruthy") !== negated, code);
  }
  if (matcher.startsWith("toThrow")) {
    if (negated)
      return { kind: "script", source: `(${codeOf(actual, code)})();`, uses: usedNames(actual) };
    return (
      raises(actual, wanted, code) ??
      throwsWithMessage(actual, wanted, path.includes("rejects"), code)
    );
  }
  if (!negated && wanted && (matcher === "toBe" || matcher === "toEqual"))
    return equality(actual, wanted, code);
  const constant = CONSTANTS.get(matcher);
  if (!negated && constant) return equalsConstant(operand(actual, code), constant);
  const awaited = path.includes("resolves") ? "await " : "";
  const check = CONDITIONS.get(matcher)?.(
    awaited + codeOf(actual, code),
    codeOf(wanted, code),
    codeOf(digits, code),
  );
  return check ? script(negated ? `!(${check})` : check, [actual, ...call.arguments]) : null;
}

function throwsWithMessage(
  thrower: AnyNode,
  wanted: AnyNode | undefined,
  rejects: boolean,
  code: string,
): Step {
  const isText = wanted?.type === "Literal" && typeof wanted.value === "string";
  const matcher = isText
    ? `(error) => error.message.includes(${codeOf(wanted, code)})`
    : codeOf(wanted, code);
  const passed = [codeOf(thrower, code), matcher].filter(Boolean).join(", ");
  const source = rejects ? `await assert.rejects(${passed});` : `assert.throws(${passed});`;
  return { kind: "script", source, uses: usedNames(thrower) };
}

import type { SyntaxNode } from "@lezer/common";
import { descendants, sourceOf } from "../../../core/source/syntax-tree.ts";
import { usedNames } from "./outline.ts";
import { type PythonCall, partsOf, readCall, statementsOf } from "./tree.ts";
import type { Operand, Step } from "../../../core/source/test-step.ts";

const CONSTRUCTORS = new Set(
  "set frozenset dict list tuple range float int str bytes bytearray complex".split(" "),
);
const CONSTANTS = new Map([
  ["assertTrue", "True"],
  ["assertFalse", "False"],
]);

export function operand(node: SyntaxNode, source: string): Operand {
  const calls = descendants(node).flatMap((part) => readCall(part, source) ?? []);
  return {
    source: sourceOf(node, source),
    uses: usedNames(node, source),
    isValue: calls.every(({ callee }) => CONSTRUCTORS.has(callee)),
  };
}

/** What an assertion says of one call, if it is about one. */
export function readClaim(node: SyntaxNode, source: string): Step | null {
  const [first, second] = partsOf(node);
  if (node.name === "AssertStatement" && second) return condition(second, "True", source);
  if (node.name === "WithStatement") return raisesBlock(node, source);
  if (node.name === "TryStatement") return raisesByHand(node, source);
  if (node.name !== "ExpressionStatement") return null;
  const call = readCall(first, source);
  return call ? assertMethod(call, source) : null;
}

/** A comparison that is printed, or left bare, says what its writer expects. */
export function comparisonIn(node: SyntaxNode, source: string): Step | null {
  const [first] = node.name === "ExpressionStatement" ? partsOf(node) : [];
  const call = readCall(first, source);
  const shown = call?.callee === "print" ? call.positional.at(-1) : first;
  const claim = shown?.getChild("CompareOp") ? condition(shown, "True", source) : null;
  if (!shown || claim?.kind !== "equals") return null;
  const written = { source: `assert ${sourceOf(shown, source)}`, uses: usedNames(shown, source) };
  return { ...claim, written };
}

function constant(source: string): Operand {
  return { source, uses: [], isValue: true };
}

function condition(node: SyntaxNode, truth: string, source: string): Step | null {
  const [left, sign, right, extra] = partsOf(node);
  if (node.name === "ParenthesizedExpression" && left) return condition(left, truth, source);
  if (left?.name === "not" && sign)
    return condition(sign, truth === "True" ? "False" : "True", source);
  if (node.name !== "BinaryExpression") {
    const { callee } = readCall(node, source) ?? {};
    if (callee && /^(isinstance|all|any|callable|hasattr|(math\.)?isclose)$/.test(callee))
      return null;
    // Any true value passes such an assertion, and not only True itself.
    const actual = operand(node, source);
    return {
      kind: "equals",
      actual: { ...actual, source: `bool(${actual.source})` },
      expected: constant(truth),
    };
  }
  if (!left || !sign || !right || extra || truth !== "True") return null;
  const isChain = left.name === "BinaryExpression" && left.getChild("CompareOp") !== null;
  const isConstant = sign.name === "is" && (right.name === "None" || right.name === "Boolean");
  return !isChain && (isConstant || sourceOf(sign, source) === "==")
    ? equality(left, right, source)
    : null;
}

function equality(left: SyntaxNode, right: SyntaxNode, source: string): Step | null {
  const approx = readCall(right, source);
  if (!approx || !/^(pytest\.)?approx$/.test(approx.callee)) {
    return { kind: "equals", actual: operand(left, source), expected: operand(right, source) };
  }
  const [value] = approx.positional;
  return value ? equality(left, value, source) : null;
}

function assertMethod({ callee, positional, keywords }: PythonCall, source: string): Step | null {
  const method = callee.slice(callee.lastIndexOf(".") + 1);
  const [first, second, ...others] = positional;
  if (!first) return null;
  const truth = CONSTANTS.get(method);
  if (truth) return condition(first, truth, source);
  if (method === "assertIsNone")
    return { kind: "equals", actual: operand(first, source), expected: constant("None") };
  if (!second) return null;
  if (/^assert(List|Dict|Tuple|Set|MultiLine)?Equals?$/.test(method))
    return equality(first, second, source);
  if (method === "assertAlmostEqual" && others.length + keywords.size === 0)
    return equality(first, second, source);
  if ((method === "assertRaises" || callee === "pytest.raises") && keywords.size === 0) {
    const passed = others.map((node) => sourceOf(node, source)).join(", ");
    const callable =
      second.name === "LambdaExpression"
        ? `(${sourceOf(second, source)})`
        : sourceOf(second, source);
    const uses = [second, ...others].flatMap((node) => usedNames(node, source));
    const actual = { source: `${callable}(${passed})`, uses, isValue: false };
    return { kind: "raises", actual, error: sourceOf(first, source) };
  }
  return null;
}

function raises(
  statement: SyntaxNode | undefined,
  error: SyntaxNode | undefined,
  source: string,
): Step | null {
  const evaluates =
    statement?.name === "ExpressionStatement" || statement?.name === "AssignStatement";
  const call = evaluates ? statement.lastChild : null;
  if (!call || (error?.name !== "VariableName" && error?.name !== "MemberExpression")) return null;
  const actual = operand(call, source);
  return actual.isValue ? null : { kind: "raises", actual, error: sourceOf(error, source) };
}

function raisesBlock(node: SyntaxNode, source: string): Step | null {
  const call = readCall(partsOf(node)[1], source);
  if (!call || !/(^|\.)(raises|assertRaises)$/.test(call.callee) || node.getChild("as"))
    return null;
  const [only, ...more] = statementsOf(node.getChild("Body"));
  return more.length === 0 && call.keywords.size === 0
    ? raises(only, call.positional[0], source)
    : null;
}

/** `try: f(x); assert False` or `else: assert False`, with `except Error: pass`. */
function raisesByHand(node: SyntaxNode, source: string): Step | null {
  const [attempt = [], handler = [], otherwise = []] = node.getChildren("Body").map(statementsOf);
  const [call, ...after] = [...attempt, ...otherwise];
  const fails = /^(assert False|raise AssertionError|(self|pytest)\.fail)\b/.test(
    sourceOf(after[0], source),
  );
  const accepts = handler.every((part) =>
    /^(pass|assert True|print\()/.test(sourceOf(part, source)),
  );
  if (after.length !== 1 || !fails || !accepts || node.getChildren("except").length !== 1)
    return null;
  return raises(call, node.getChild("except")?.nextSibling ?? undefined, source);
}

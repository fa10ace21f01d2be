import type { AnyNode, CallExpression } from "acorn";
import { type Replacement, replaceRanges } from "../../core/source/lines.ts";
import { codeOf, nodesIn, type ScriptTree } from "./syntax/tree.ts";
import { awaits } from "./compile.ts";

const TRUTH = /^((t\.|console\.)?assert(\.strict)?(\.ok)?|ok)$/;
const EQUALITY = /^((t\.)?assert\.(strict\.)?)?(equal|(strict|deep|deepStrict)Equal)$/;
const MATCHER = /^to(Be|Equal|StrictEqual)$/;
const COERCING = /^([=!]=|[<>]=?|-)$/;
const COMPARISON = /^([=!]==?|[<>]=?)$/;
const QUESTION = /^(includes|has|contains|equals|isEqual|eq)$/;
/** What an example in words does to its call before it compares. */
const SETTLING = /^Array\.from(Async)?$/;

const ASSERTING = /^(\w+\.)?(assert|expect)(\.\w+)*$/;
/** An assertion that marks a place which should not be reached. */
const ALWAYS_FAILING = /^[\w.]+(\.fail\(|\(false\b)/;

type Write = (node: AnyNode) => string;

/** Adds hooks that see a test's values and change none. `call` is the one that the test is about. */
export function withHooks({ program, code }: ScriptTree, call: string | undefined): string {
  const nodes = nodesIn(program);
  const watched = call === undefined ? undefined : placeOf(call, nodes, code);
  let edits: Replacement[] = [];
  const isWithin = (node: AnyNode) => (edit: Replacement) =>
    edit.from >= node.start && edit.to <= node.end;
  const write: Write = (node) =>
    replaceRanges(
      codeOf(node, code),
      edits
        .filter(isWithin(node))
        .map(({ from, to, text }) => ({ from: from - node.start, to: to - node.start, text })),
    );
  const replace = (node: AnyNode, text: string): void => {
    edits = [
      ...edits.filter((edit) => !isWithin(node)(edit)),
      { from: node.start, to: node.end, text },
    ];
  };

  // Children come first, so each node is written with the hooks that are inside it.
  for (const node of nodes) {
    if (node.type === "CallExpression" && node === watched?.inner && node.arguments.length > 0) {
      replace(
        node,
        `${askedCallee(node, code, write) ?? calleeOf(node, write)}(...__test.watch([${node.arguments.map(write).join()}]))`,
      );
    } else if (node.type === "CallExpression") {
      const asked = askedCallee(node, code, write);
      const text = asked
        ? `${asked}(${node.arguments.map(write).join()})`
        : comparison(node, code, write);
      if (text) replace(node, text);
    } else if (node.type === "BinaryExpression" && COERCING.test(node.operator)) {
      const operate = `(left, right) => left ${node.operator} right`;
      replace(node, `__test.coercing(${operate}, (${write(node.left)}), (${write(node.right)}))`);
    }
    const noted = notedAssertion(node, code, write);
    if (noted) replace(node, noted);
    if (node !== watched?.outer) continue;
    const hook = awaits(node) ? "watchValue(" : "watchCall(() => ";
    replace(node, `__test.${hook}(${write(node)}))`);
  }
  return replaceRanges(code, edits);
}

/** An assertion that says when it has run, or a handler that says which error it only prints. */
function notedAssertion(node: AnyNode, code: string, write: Write): string | undefined {
  const prints = (handler: AnyNode): boolean => /\bconsole\./.test(codeOf(handler, code));
  if (node.type === "CatchClause" && prints(node)) {
    const binding = node.param ? `let ${write(node.param)} = __error;` : "";
    return `catch (__error) { __test.caught(__error); ${binding} ${write(node.body)} }`;
  }
  if (node.type !== "CallExpression") return undefined;
  const callee = codeOf(node.callee, code);
  if (callee.endsWith(".catch") && node.arguments.some(prints)) {
    return `${write(node.callee)}(__test.catching(${node.arguments.map(write).join()}))`;
  }
  const isAssertion = ASSERTING.test(callee) && !ALWAYS_FAILING.test(codeOf(node, code));
  return isAssertion ? `__test.asserted(${write(node)})` : undefined;
}

function calleeOf({ callee, optional }: CallExpression, write: Write): string {
  const isTight = /^(Identifier|MemberExpression|CallExpression|Super)$/.test(callee.type);
  return (isTight ? write(callee) : `(0, ${write(callee)})`) + (optional ? "?." : "");
}

/** The last place where the test makes the call, and that place with what settles its value. */
function placeOf(
  call: string,
  nodes: AnyNode[],
  code: string,
): { inner: AnyNode; outer: AnyNode } | undefined {
  const texts = [call, call.replace(/^Boolean\(([^]*)\)$/, "$1")];
  const found = nodes.findLast(
    (node) =>
      /^(Call|New|Await|Member|Chain)Expression$/.test(node.type) &&
      texts.includes(codeOf(node, code)),
  );
  if (!found) return undefined;
  // Part of a longer chain cannot be taken out of it without losing its `this`.
  if (nodes.some((node) => "callee" in node && node.callee === found)) return undefined;
  let outer = found;
  for (const node of nodes) {
    const settles =
      node.type === "CallExpression" &&
      node.arguments[0] === outer &&
      SETTLING.test(codeOf(node.callee, code));
    if (settles || (node.type === "AwaitExpression" && node.argument === outer)) outer = node;
  }
  return { inner: found.type === "AwaitExpression" ? found.argument : found, outer };
}

/** An assertion on two values, made so that its failure can say what each was. */
function comparison(node: CallExpression, code: string, write: Write): string | undefined {
  const callee = codeOf(node.callee, code);
  const [first, second] = node.arguments;
  if (!first || node.arguments.some(({ type }) => type === "SpreadElement")) return undefined;
  const hooked = (check: string, values: AnyNode[], known: string): string =>
    `__test.compared({ ${known} }, (__left, __right, ...__more) => ${check}, ${values.map((each) => `(${write(each)})`).join()})`;

  if (TRUTH.test(callee) && first.type === "BinaryExpression" && COMPARISON.test(first.operator)) {
    const { left, right, operator } = first;
    const source = JSON.stringify(codeOf(first, code).replace(/\s+/g, " ").slice(0, 400));
    const call = operator.startsWith("==") ? callingSide([left, right], code) : "";
    return hooked(
      `${callee}(__left ${operator} __right, ...__more)`,
      [left, right, ...node.arguments.slice(1)],
      `source: ${source}, isLoose: ${COERCING.test(operator)}, ${call}`,
    );
  }
  if (EQUALITY.test(callee) && second) {
    const known = `isLoose: ${!/strict/i.test(callee)}, ${callingSide([first, second], code)}`;
    return hooked(`${callee}(__left, __right, ...__more)`, node.arguments, known);
  }
  if (node.callee.type !== "MemberExpression") return undefined;
  const { object, property } = node.callee;
  const isExpect = object.type === "CallExpression" && codeOf(object.callee, code) === "expect";
  const [actual] = isExpect ? object.arguments : [];
  const matcher = codeOf(property, code);
  if (!actual || !MATCHER.test(matcher)) return undefined;
  return hooked(
    `expect(__left).${matcher}(__right)`,
    [actual, first],
    callingSide([actual, first], code),
  );
}

/** Fields for the one side that calls something, if the other is plain data. */
function callingSide(sides: AnyNode[], code: string): string {
  const calls = sides.map((side) => nodesIn(side).filter((node) => node.type === "CallExpression"));
  const index = calls.findIndex((found) => found.length > 0);
  const side = sides[index];
  if (!side || calls.every((found) => found.length > 0)) return "";
  const last = calls[index]?.at(-1);
  const hasFunction = nodesIn(side).some((node) => "params" in node);
  const variables = hasFunction
    ? []
    : (last?.arguments ?? []).filter(({ type }) => type === "Identifier");
  const pieces: string[] = [];
  let done = side.start;
  for (const variable of variables) {
    const name = codeOf(variable, code);
    pieces.push(
      JSON.stringify(code.slice(done, variable.start)),
      `{ name: "${name}", value: ${name} }`,
    );
    done = variable.end;
  }
  return `index: ${index}, call: [${[...pieces, JSON.stringify(code.slice(done, side.end))].join()}]`;
}

/** The callee, if it is a method such as `includes` whose answer the test takes at its word. */
function askedCallee(node: CallExpression, code: string, write: Write): string | undefined {
  const { callee } = node;
  if (callee.type !== "MemberExpression" || callee.computed || callee.object.type === "Super")
    return undefined;
  const name = codeOf(callee.property, code);
  if (!QUESTION.test(name) || codeOf(node, code).includes("?.")) return undefined;
  return `__test.asking((${write(callee.object)}), "${name}").${name}`;
}

import type { SyntaxNode } from "@lezer/common";
import { indent, indentOf, type Replacement } from "../../../core/source/lines.ts";
import { childrenOf, sourceOf } from "../../../core/source/syntax-tree.ts";
import type { Place } from "../../prober.ts";

const SUPPLYING =
  /^@[\w.]*\b(parametrize|given|parameterized|expand|data|unpack|example|settings)\b/;
const SET_UP = /^(setUp|setup(_method)?)$/;

/** The top level, each class, and each function of either. */
export function places(root: SyntaxNode, source: string): Place[] {
  const statements = childrenOf(root);
  const guard = statements.find((node) => sourceOf(node, source).startsWith("if __name__"));
  const last = guard?.prevSibling ?? root;
  // unittest runs no function by itself.
  const needsClass = /\bTestCase\b/.test(source) && !/^(async )?def test|\bpytest\b/m.test(source);
  const add = (title: string, body: string): Replacement => {
    if (!needsClass) return after(last, source, "", test(title, "", body));
    const method = indent(test(title, "self", body), "    ");
    return after(last, source, "", `class Test_${title}(unittest.TestCase):\n${method}`);
  };
  const top: Place = { name: "", role: "other", supplied: [], home: "", add };
  return [top, ...statements.flatMap((node) => placesIn(node, source, ""))];
}

function placesIn(statement: SyntaxNode, source: string, owner: string): Place[] {
  const node = statement.name === "DecoratedStatement" ? statement.lastChild : statement;
  const [word, body] = [node?.getChild("VariableName"), node?.getChild("Body")];
  if (!node || !word || !body) return [];
  const own = sourceOf(word, source);
  const name = owner ? `${owner}.${own}` : own;
  if (node.name === "ClassDefinition") {
    const inherits = sourceOf(node.getChild("ArgList"), source).match(/\w+/g) ?? [];
    const margin = marginOf(body.lastChild ?? body, source) || "    ";
    const add = (title: string, text: string): Replacement =>
      after(statement, source, margin, test(title, "self", text));
    const members = childrenOf(body).flatMap((member) => placesIn(member, source, name));
    return [{ name, role: "other", supplied: [], home: name, inherits, add }, ...members];
  }
  if (node.name !== "FunctionDefinition") return [];

  const parameters = childrenOf(node.getChild("ParamList"))
    .filter((child) => child.name === "VariableName" && child.prevSibling?.name !== "AssignOp")
    .map((child) => sourceOf(child, source));
  if (!own.startsWith("test")) {
    const supplied = parameters.filter((each) => each !== "self");
    return [{ name, role: SET_UP.test(own) ? "set-up" : "other", body, supplied, home: owner }];
  }
  const decorators = statement
    .getChildren("Decorator")
    .map((each) => sourceOf(each, source).trim());
  const supplying = decorators.filter((text) => SUPPLYING.test(text));
  const isSupplied = (parameter: string): boolean =>
    parameter !== "self" &&
    supplying.some((text) => !/\.parametrize\b/.test(text) || namesIn(text).includes(parameter));
  const given = parameters.filter((each) => !isSupplied(each)).join(", ");
  const add = (title: string, text: string): Replacement => {
    const isAsync = /^[^"'#\n]*\bawait\b/m.test(text);
    const kept = decorators.filter(
      (each) => !supplying.includes(each) && (isAsync || !/asyncio|anyio|trio/.test(each)),
    );
    const header = `${[...kept, ""].join("\n")}${isAsync ? "async " : ""}`;
    return after(statement, source, marginOf(statement, source), header + test(title, given, text));
  };
  const off = { from: word.from, to: word.from, text: "idle_" };
  return [
    { name, role: "test", body, supplied: parameters.filter(isSupplied), home: name, off, add },
  ];
}

/** The names that `parametrize` is given first, in one string or in several. */
function namesIn(decorator: string): string[] {
  return /\(\s*("[^"]*"|'[^']*'|\[[^\]]*\]|\([^)]*\))/.exec(decorator)?.[1]?.match(/\w+/g) ?? [];
}

function test(title: string, parameters: string, body: string): string {
  return `def test_${title}(${parameters}):\n${indent(body, "    ")}`;
}

function marginOf({ from }: SyntaxNode, source: string): string {
  return indentOf(source.slice(source.lastIndexOf("\n", from - 1) + 1, from + 1));
}

function after(node: SyntaxNode, source: string, margin: string, text: string): Replacement {
  const at = source.slice(0, node.to).trimEnd().length;
  const lineEnd = source.includes("\n", at) ? source.indexOf("\n", at) : source.length;
  return {
    from: lineEnd,
    to: lineEnd,
    text: `${margin ? "\n\n" : "\n\n\n"}${indent(text, margin)}`,
  };
}

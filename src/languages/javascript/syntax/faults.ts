import type { AnyNode } from "acorn";
import type { Replacement } from "../../../core/source/lines.ts";
import { slipsOf } from "../../../core/source/slips.ts";
import { codeOf, nodesIn } from "./tree.ts";

export function faultEdits(program: AnyNode, code: string): Replacement[] {
  const nodes = nodesIn(program);
  const spared = new Set(nodes.filter(({ type }) => type === "ThrowStatement").flatMap(nodesIn));
  const put = (node: AnyNode, texts: string[]): Replacement[] =>
    texts.map((text) => ({ from: node.start, to: node.end, text }));
  const swap = (token: string, after: number): Replacement[] => {
    const from = code.indexOf(token, after);
    return slipsOf(token).map((text) => ({ from, to: from + token.length, text }));
  };
  const edits = (node: AnyNode): Replacement[] => {
    if ("operator" in node && "left" in node) return swap(node.operator, node.left.end);
    switch (node.type) {
      case "Literal":
        return put(node, slipsOf(codeOf(node, code)));
      case "BreakStatement":
      case "ContinueStatement":
        return swap(node.type === "BreakStatement" ? "break" : "continue", node.start);
      case "MemberExpression":
        return node.computed ? [] : put(node.property, slipsOf(codeOf(node.property, code)));
      case "IfStatement":
      case "ConditionalExpression":
        return put(node.test, [`!(${codeOf(node.test, code)})`]);
      case "ReturnStatement":
        return node.argument ? put(node.argument, ["undefined"]) : [];
      case "ExpressionStatement":
        return node.expression.type === "CallExpression" ? put(node.expression, ["void 0"]) : [];
      default:
        return [];
    }
  };
  return nodes.filter((node) => !spared.has(node)).flatMap(edits);
}

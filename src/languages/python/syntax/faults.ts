import type { SyntaxNode } from "@lezer/common";
import type { Replacement } from "../../../core/source/lines.ts";
import { slipsOf } from "../../../core/source/slips.ts";
import { descendants, sourceOf } from "../../../core/source/syntax-tree.ts";
import { parsePython, partsOf } from "./tree.ts";

export function faultEdits(source: string): Replacement[] {
  const isSpared = (node: SyntaxNode | null): boolean =>
    node !== null && (/^(RaiseStatement|TypeDef)$/.test(node.name) || isSpared(node.parent));
  const slips = (node: SyntaxNode): string[] => {
    const [text, parent] = [sourceOf(node, source), node.parent?.name];
    const isCondition = /^(if|elif)$/.test(node.prevSibling?.name ?? "");
    const isValue = node.prevSibling?.name === "return" && text !== "None";
    if (parent === "ExpressionStatement") return node.name === "CallExpression" ? ["pass"] : [];
    const isVariable = node.name === "VariableName" && parent !== "CallExpression";
    const own = partsOf(node).length > 0 || isVariable ? [] : slipsOf(text);
    if (own.length > 0) return own;
    if (isCondition) return [`not (${text})`];
    return isValue ? ["None"] : [];
  };
  return descendants(parsePython(source))
    .filter((node) => !isSpared(node))
    .flatMap((node) => slips(node).map((text) => ({ from: node.from, to: node.to, text })));
}

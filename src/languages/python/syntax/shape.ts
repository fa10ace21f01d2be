import type { SyntaxNode } from "@lezer/common";
import { lineFinder } from "../../../core/source/lines.ts";
import { descendants } from "../../../core/source/syntax-tree.ts";
import type { Shape } from "../../analysis.ts";
import { parsePython } from "./tree.ts";

const BRANCH = /^((If|For|While|Try|Match)Statement|ConditionalExpression)$/;

export function shape(source: string): Shape {
  const lineAt = lineFinder(source);
  const nodes = descendants(parsePython(source));
  const isProse = ({ name, parent }: SyntaxNode): boolean =>
    name === "Comment" || (name === "String" && parent?.name === "ExpressionStatement");
  const depthOf = (node: SyntaxNode | null): number =>
    node ? Number(BRANCH.test(node.name)) + depthOf(node.parent) : 0;
  return {
    rows: nodes
      .filter((node) => !node.firstChild && !isProse(node))
      .map(({ from }) => lineAt(from)),
    depths: nodes.filter(({ name }) => BRANCH.test(name)).map(depthOf),
  };
}

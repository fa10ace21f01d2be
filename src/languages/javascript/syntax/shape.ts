import type { AnyNode } from "acorn";
import { ancestor } from "acorn-walk";
import { lineFinder } from "../../../core/source/lines.ts";
import type { Shape } from "../../analysis.ts";
import { nodesIn, parseScript } from "./tree.ts";

const BRANCHES = [
  "IfStatement",
  "ForStatement",
  "ForInStatement",
  "ForOfStatement",
  "WhileStatement",
  "DoWhileStatement",
  "TryStatement",
  "SwitchStatement",
  "ConditionalExpression",
];

export function shape(language: string, source: string): Shape | null {
  const tree = parseScript(language, source);
  if (!tree) return null;
  const lineAt = lineFinder(tree.code);
  const depths: number[] = [];
  const note = (_: AnyNode, __: unknown, path: AnyNode[]): void => {
    const nests = (node: AnyNode, index: number): boolean => {
      const parent = path[index - 1];
      const isElseIf = parent?.type === "IfStatement" && parent.alternate === node;
      return BRANCHES.includes(node.type) && !isElseIf;
    };
    depths.push(path.filter(nests).length);
  };
  ancestor(tree.program, Object.fromEntries(BRANCHES.map((type) => [type, note])));
  const nodes = nodesIn(tree.program).filter(({ type }) => type !== "Program");
  return { rows: nodes.flatMap(({ start, end }) => [lineAt(start), lineAt(end - 1)]), depths };
}

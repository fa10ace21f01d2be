import type { SyntaxNode } from "@lezer/common";
import type { AnyNode } from "acorn";
import { ancestor } from "acorn-walk";
import { isScript } from "./language.ts";
import { indentOf, isBlank, lineFinder } from "./lines.ts";
import { descendants, parsePython } from "../../languages/python/syntax/tree.ts";
import { nodesIn, parseScript } from "../../languages/javascript/syntax/tree.ts";

/** Packing code into long lines makes it no shorter. */
const LINE_WIDTH = 100;
const PYTHON_BRANCH = /^((If|For|While|Try|Match)Statement|ConditionalExpression)$/;
const SCRIPT_BRANCHES = [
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

interface Shape {
  /** The lines, from 1, that hold code. */
  rows: number[];
  depths: number[];
}

/** Lines of code without comments and docstrings, and the deepest nesting of branches and loops. */
export function bulkOf(language: string, source: string): { lines: number; nesting: number } {
  const lines = source.split("\n");
  const parsed = language === "python" ? pythonShape(source) : scriptShape(language, source);
  const { rows, depths } = parsed ?? indentedShape(lines);
  const widths = [...new Set(rows)].map((row) => lines[row - 1]?.trim().length ?? 0);
  return {
    lines: widths.reduce((sum, width) => sum + Math.ceil(width / LINE_WIDTH), 0),
    nesting: Math.max(0, ...depths),
  };
}

function pythonShape(source: string): Shape {
  const lineAt = lineFinder(source);
  const nodes = descendants(parsePython(source));
  const isProse = ({ name, parent }: SyntaxNode): boolean =>
    name === "Comment" || (name === "String" && parent?.name === "ExpressionStatement");
  const depthOf = (node: SyntaxNode | null): number =>
    node ? Number(PYTHON_BRANCH.test(node.name)) + depthOf(node.parent) : 0;
  return {
    rows: nodes
      .filter((node) => !node.firstChild && !isProse(node))
      .map(({ from }) => lineAt(from)),
    depths: nodes.filter(({ name }) => PYTHON_BRANCH.test(name)).map(depthOf),
  };
}

function scriptShape(language: string, source: string): Shape | null {
  const tree = isScript(language) ? parseScript(language, source) : null;
  if (!tree) return null;
  const lineAt = lineFinder(tree.code);
  const depths: number[] = [];
  const note = (_: AnyNode, __: unknown, path: AnyNode[]): void => {
    const nests = (node: AnyNode, index: number): boolean => {
      const parent = path[index - 1];
      const isElseIf = parent?.type === "IfStatement" && parent.alternate === node;
      return SCRIPT_BRANCHES.includes(node.type) && !isElseIf;
    };
    depths.push(path.filter(nests).length);
  };
  ancestor(tree.program, Object.fromEntries(SCRIPT_BRANCHES.map((type) => [type, note])));
  const nodes = nodesIn(tree.program).filter(({ type }) => type !== "Program");
  return { rows: nodes.flatMap(({ start, end }) => [lineAt(start), lineAt(end - 1)]), depths };
}

/** For a language with no parser here. */
function indentedShape(lines: string[]): Shape {
  const code = [...lines.entries()].filter(
    ([, line]) => !isBlank(line) && !/^\s*(\/\/|#|--)/.test(line),
  );
  const margins = new Set(code.map(([, line]) => indentOf(line)));
  return { rows: code.map(([index]) => index + 1), depths: [margins.size - 2] };
}

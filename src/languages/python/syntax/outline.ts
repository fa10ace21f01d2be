import type { SyntaxNode } from "@lezer/common";
import { lineFinder } from "../../../core/source/lines.ts";
import {
  endOf,
  parsePython,
  parseValidPython,
  partsOf,
  statementsOf,
  undecorated,
  variablesIn,
} from "./tree.ts";
import type { Statement } from "../../../core/source/statement.ts";
import { descendants, sourceOf } from "../../../core/source/syntax-tree.ts";

const KINDS = new Map<string, Statement["kind"]>([
  ["ImportStatement", "import"],
  ["FunctionDefinition", "function"],
  ["ClassDefinition", "class"],
  ["AssignStatement", "variable"],
  ["TypeDefinition", "type"],
]);

export function outlinePython(source: string): Statement[] {
  const tree = parseValidPython(source);
  if (tree) return statementsIn(tree, source, 0);
  // An open bracket would swallow the definitions after it, so each is read apart from the others.
  let linesBefore = 0;
  return source.split(/^(?=def |async def |class |@)(?<!^@.*\n)/m).flatMap((part) => {
    const statements = statementsIn(parsePython(part), part, linesBefore);
    linesBefore += part.split("\n").length - 1;
    return statements;
  });
}

function statementsIn(tree: SyntaxNode, source: string, linesBefore: number): Statement[] {
  const lineAt = lineFinder(source);
  const end = source.trimEnd().length;
  const read = (node: SyntaxNode): Statement => {
    const inner = undecorated(node);
    const kind = isMainGuard(node, source) ? "guard" : (KINDS.get(inner.name) ?? "other");
    return {
      kind,
      names: boundNames(node, source),
      uses: usedNames(node, source),
      startLine: linesBefore + lineAt(node.from),
      endLine: linesBefore + lineAt(Math.max(node.from, Math.min(endOf(node), end) - 1)),
      members: kind === "class" ? statementsOf(inner.getChild("Body")).map(read) : [],
    };
  };
  return statementsOf(tree)
    .filter((node) => node.to > node.from)
    .map(read);
}

export function isMainGuard(node: SyntaxNode, source: string): boolean {
  return node.name === "IfStatement" && sourceOf(partsOf(node)[1], source).includes("__name__");
}

export function boundNames(node: SyntaxNode, source: string): string[] {
  const inner = undecorated(node);
  if (inner.name.endsWith("Definition")) return [sourceOf(inner.getChild("VariableName"), source)];
  const binders = node.name === "ImportStatement" ? importedNames(node) : bindersIn(node);
  return [...new Set(binders.map((name) => sourceOf(name, source)))];
}

export function usedNames(node: SyntaxNode, source: string): string[] {
  if (node.name === "ImportStatement") return [];
  const binders = bindersIn(node);
  const positions = new Set(binders.map((name) => name.from));
  const read = variablesIn(node).filter((name) => !positions.has(name.from));
  const names = new Set(read.map((name) => sourceOf(name, source)));
  if (
    undecorated(node).name === "FunctionDefinition" ||
    undecorated(node).name === "ClassDefinition"
  ) {
    for (const local of binders) names.delete(sourceOf(local, source));
    const globals = read.filter((name) => name.parent?.name === "ScopeStatement");
    for (const name of globals) names.add(sourceOf(name, source));
  }
  return [...names];
}

/** The variables that are given a value anywhere in the node. */
function bindersIn(node: SyntaxNode): SyntaxNode[] {
  return descendants(node).flatMap((part) => {
    const parts = partsOf(part);
    if (part.name === "ImportStatement") return importedNames(part);
    if (part.name.endsWith("Definition")) return part.getChild("VariableName") ?? [];
    if (part.name === "ParamList") {
      return part
        .getChildren("VariableName")
        .filter((name) => name.prevSibling?.name !== "AssignOp");
    }
    if (part.name === "AssignStatement") {
      const lastSign = parts.findLastIndex((child) => child.name === "AssignOp");
      return parts.slice(0, lastSign === -1 ? 1 : lastSign).flatMap(targets);
    }
    if (part.name === "as") return part.nextSibling ? targets(part.nextSibling) : [];
    return part.name === "for" ? loopTargets(part) : [];
  });
}

function loopTargets(keyword: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (let next = keyword.nextSibling; next && next.name !== "in"; next = next.nextSibling) {
    found.push(...targets(next));
  }
  return found;
}

function targets(node: SyntaxNode): SyntaxNode[] {
  if (node.name === "VariableName") return [node];
  const unpacks = node.name === "TupleExpression" || node.name === "ArrayExpression";
  return unpacks ? partsOf(node).flatMap(targets) : [];
}

function importedNames(node: SyntaxNode): SyntaxNode[] {
  return node
    .getChildren("VariableName", "import")
    .filter((name) => name.prevSibling?.name !== "." && name.nextSibling?.name !== "as");
}

export function pythonModules(source: string): string[] {
  const imports = descendants(parsePython(source)).filter(
    (node) => node.name === "ImportStatement",
  );
  return imports.flatMap((node) => {
    const keyword = node.getChild("import");
    if (!keyword) return [];
    const from = node.getChild("from");
    if (from) return source.slice(from.to, keyword.from).trim();
    const listed = source.slice(keyword.to, node.to).split(",");
    return listed.map((item) => item.trim().split(/\s/)[0] ?? "");
  });
}

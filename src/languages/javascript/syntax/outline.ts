import type { AnyNode } from "acorn";
import { isBlank, lineFinder } from "../../../core/source/lines.ts";
import { codeOf, isFunction, moduleOf, nodesIn, parseScriptLoosely } from "./tree.ts";
import type { Statement } from "../../../core/source/statement.ts";

const TYPE_HEADER =
  /^(?:export\s+)?(?:declare\s+)?(?:interface|type|namespace)\s+([\p{ID_Continue}$]+)/u;

const HEADER =
  /^(?:export |default |async )*(function|class|const|let|var)[ *]+([\p{ID_Continue}$]+)/u;

export function outlineScript(language: string, source: string): Statement[] {
  const { tree, broken } = parseScriptLoosely(language, source);
  if (!tree) return [];
  const lineAt = lineFinder(tree.code);
  const read = (node: AnyNode): Statement => {
    const value = declaredValue(node);
    const isClass = value.type === "ClassDeclaration" || value.type === "ClassExpression";
    return {
      kind: isClass ? "class" : kindOf(node, tree.code),
      names: boundNames(node, tree.code),
      uses: usedNames(node),
      startLine: lineAt(node.start),
      endLine: lineAt(node.end - 1),
      members: isClass ? value.body.body.map(read) : [],
    };
  };
  const statements = tree.program.body.filter((node) => node.type !== "EmptyStatement").map(read);
  const lines = source.split("\n");
  statements.push(...broken.map((part) => brokenStatement(part, lines[part.startLine - 1] ?? "")));
  const types =
    language === "typescript" ? erasedStatements(lines, tree.code.split("\n"), statements) : [];
  return [...statements, ...types].toSorted((a, b) => a.startLine - b.startLine);
}

/** Only its first line can say what a statement with a syntax error was meant to be. */
function brokenStatement(
  lines: Pick<Statement, "startLine" | "endLine">,
  first: string,
): Statement {
  const [, keyword, name] = HEADER.exec(first) ?? [];
  const statement: Statement = { kind: "other", names: [], uses: [], members: [], ...lines };
  if (name === undefined) return statement;
  if (keyword === "class") return { ...statement, kind: "class", names: [name] };
  return { ...statement, kind: /function|=>/.test(first) ? "function" : "variable", names: [name] };
}

/** Types leave no trace in the tree, so they are the lines outside it that compiling emptied. */
function erasedStatements(
  lines: string[],
  compiled: string[],
  statements: Statement[],
): Statement[] {
  const covered = Array.from(lines, () => false);
  for (const { startLine, endLine } of statements) covered.fill(true, startLine - 1, endLine);
  const erased: Statement[] = [];
  for (const [index, line] of lines.entries()) {
    if (covered[index] || isBlank(line) || line === compiled[index]) continue;
    const name = TYPE_HEADER.exec(line)?.[1];
    const open = erased.at(-1);
    if (open && !/^\w/.test(line)) {
      open.endLine = index + 1;
      continue;
    }
    erased.push({
      kind: line.startsWith("import") ? "import" : "type",
      names: name ? [name] : [],
      uses: [],
      startLine: index + 1,
      endLine: index + 1,
      members: [],
    });
  }
  return erased;
}

/** What a statement defines, under `export`, `const name =` or `exports.name =`. */
export function declaredValue(node: AnyNode): AnyNode {
  if ("declaration" in node && node.declaration) return declaredValue(node.declaration);
  if (node.type === "VariableDeclaration") return node.declarations[0]?.init ?? node;
  if (node.type === "MethodDefinition" || node.type === "PropertyDefinition")
    return node.value ?? node;
  if (node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression") {
    return node.expression.right;
  }
  return node;
}

function kindOf(node: AnyNode, code: string): Statement["kind"] {
  const value = declaredValue(node);
  if (isFunction(value)) return "function";
  if (node.type === "ImportDeclaration") return "import";
  if (isMainGuard(node, code)) return "guard";
  const inner = "declaration" in node && node.declaration ? node.declaration : node;
  if (inner.type === "PropertyDefinition") return "variable";
  if (inner.type === "VariableDeclaration") {
    return moduleOf(value.type === "MemberExpression" ? value.object : value)
      ? "import"
      : "variable";
  }
  const exports =
    node.type.startsWith("Export") || /^(module\.)?exports\b/.test(codeOf(node, code));
  return exports ? "export" : "other";
}

export function isMainGuard(node: AnyNode, code: string): boolean {
  return node.type === "IfStatement" && /require\.main|import\.meta/.test(codeOf(node.test, code));
}

export function boundNames(node: AnyNode, code: string): string[] {
  if ("declaration" in node && node.declaration) return boundNames(node.declaration, code);
  if (node.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local.name);
  if (node.type === "VariableDeclaration")
    return node.declarations.flatMap(({ id }) => patternNames(id));
  if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") {
    return node.id ? [node.id.name] : [];
  }
  if (node.type === "MethodDefinition" || node.type === "PropertyDefinition")
    return [codeOf(node.key, code)];
  if (node.type !== "ExpressionStatement" || node.expression.type !== "AssignmentExpression")
    return [];
  const { left, right } = node.expression;
  if (left.type !== "MemberExpression") return patternNames(left);
  if (!isFunction(right) && right.type !== "ClassExpression") return [];
  const target = codeOf(left, code);
  if (target === "module.exports") return right.id ? [right.id.name] : [];
  return [target.replace(/^(module\.)?exports\./, "").replace(".prototype.", ".")];
}

export function usedNames(node: AnyNode): string[] {
  const nodes = nodesIn(node);
  const names = new Set(nodes.flatMap((part) => (part.type === "Identifier" ? part.name : [])));
  for (const part of nodes) {
    const patterns: (AnyNode | null | undefined)[] = isFunction(part) ? [...part.params] : [];
    if ("id" in part) patterns.push(part.id);
    if (part.type === "CatchClause") patterns.push(part.param);
    for (const local of patterns.flatMap(patternNames)) names.delete(local);
  }
  return [...names];
}

function patternNames(node: AnyNode | null | undefined): string[] {
  switch (node?.type) {
    case "Identifier":
      return [node.name];
    case "ObjectPattern":
      return node.properties.flatMap(patternNames);
    case "ArrayPattern":
      return node.elements.flatMap(patternNames);
    case "Property":
      return patternNames(node.value);
    case "RestElement":
      return patternNames(node.argument);
    case "AssignmentPattern":
      return patternNames(node.left);
    default:
      return [];
  }
}

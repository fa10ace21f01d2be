import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/cpp";
import { cut, type Piece } from "../../../core/source/lexing.ts";
import { childrenOf, sourceOf } from "../../../core/source/syntax-tree.ts";
import { type Definition, treeReader } from "../../compiled/syntax/tree-outline.ts";
import { c } from "./profile.ts";

const TYPE_HEAD = /^(?:template ?<[^{]*> ?\s*)?(?:typedef|struct|class|enum|union)\b[^({]*\{/;

/** Directives, statements and definitions. A type's definition goes on to its semicolon. */
export function pieces(source: string): Piece[] {
  return cut(c.name, source, /[()[\]{};\n]|(?<=\})[ \t]/g, (mark, before, after) => {
    if (before.startsWith("#")) return mark === "\n" && !before.endsWith("\\");
    if (mark === ";") return !/^;\s*else\b/.test(after);
    // A tester often leaves out the semicolon of a line of examples.
    if (/^\s*assert/.test(after) && !/^(?:for|if|while|else)\b/.test(before)) return true;
    const goesOn = /^\s*(?:else\b|catch\b|[.,;(])/.test(after) || /^do\b/.test(before);
    return before.endsWith("}") && !goesOn && !TYPE_HEAD.test(before);
  });
}

/** The name under a declaration's pointers, brackets and parameters, and the declarators above it. */
export function declared(node: SyntaxNode): { name?: SyntaxNode; declarators: SyntaxNode[] } {
  const inner = childrenOf(node).find(({ name }) =>
    /Declarator$|^(?:Scoped|Field)?Identifier$|^(?:Destructor|Operator)Name$/.test(name),
  );
  if (!inner?.name.endsWith("Declarator")) return { name: inner, declarators: [] };
  const { name, declarators } = declared(inner);
  return { name, declarators: [inner, ...declarators] };
}

function definitionAt(outer: SyntaxNode, source: string): Definition | null {
  const node = outer.name === "TemplateDeclaration" ? (outer.lastChild ?? outer) : outer;
  const named = (kind: Definition["kind"], name?: SyntaxNode | null): Definition | null =>
    name ? { kind, names: [sourceOf(name, source).replaceAll("::", ".")] } : null;
  if (node.name === "FunctionDefinition") return named("function", declared(node).name);
  if (node.name === "TypeDefinition")
    return named("type", node.getChildren("TypeIdentifier").at(-1));

  const body = node.getChild("FieldDeclarationList") ?? node.getChild("EnumeratorList");
  const header = body && named("type", node.getChild("TypeIdentifier"));
  if (!header || !body.getChild("FunctionDefinition")) return header;
  // Puzzle sites keep a function in a class of this name.
  return { ...header, kind: "class", body, isHolder: header.names[0] === "Solution" };
}

export const { tree, outline, headerOf } = treeReader({ parser, pieces, definitionAt });

import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/java";
import { bracedStatements, type Piece } from "../../../core/source/lexing.ts";
import { childrenOf, descendants, sourceOf } from "../../../core/source/syntax-tree.ts";
import { notationPhrases } from "../../compiled/syntax/phrases.ts";
import { type Definition, treeReader } from "../../compiled/syntax/tree-outline.ts";
import { defineSyntax } from "../../syntax.ts";
import { java } from "./profile.ts";

function isStaticMethod(node: SyntaxNode): boolean {
  return (
    node.name === "MethodDeclaration" && Boolean(node.getChild("Modifiers")?.getChild("static"))
  );
}

function definitionAt(node: SyntaxNode, source: string): Definition | null {
  const name = sourceOf(node.getChild("Definition"), source);
  const parts = childrenOf(node);
  const body = parts.find((part) => /Body$|^Block$/.test(part.name));
  // Recovery from an error can make a header of any statement, with a brace that is not there.
  if (name === "" || !body || source[body.from] !== "{") return null;
  if (/^(?:Method|Constructor)Declaration$/.test(node.name)) {
    const isStatement = parts.some(({ type, from }) => type.isError && from <= body.from);
    return isStatement ? null : { kind: "function", names: [name] };
  }
  if (!/^(?:Class|Record|Enum|Interface)Declaration$/.test(node.name)) return null;
  return {
    kind: "class",
    names: [name],
    body: body.getChild("EnumBodyDeclarations") ?? body,
    // Java keeps its functions in a class.
    isHolder: name === "Solution" || descendants(body).some(isStaticMethod),
  };
}

export function pieces(source: string): Piece[] {
  return bracedStatements(java.name, source);
}

export const { tree, outline, headerOf } = treeReader({
  parser,
  definitionParser: parser.configure({ top: "ClassContent" }),
  pieces,
  definitionAt,
});

export default defineSyntax(java, {
  tree,
  outline,
  heading: /^(?:package |(?:public |final )*class )/m,
  requiredFile(code) {
    // A public class compiles only in a file of its name.
    const name = /^public (?:final )?class (\w+)/m.exec(code)?.[1];
    return name && `${name}.java`;
  },
  notation: {
    headerOf,
    preamble: /^(?:package|import)(?: |$)/,
    printing: /^System\.out\.println\(([^]*)\);?$/,
  },
  compiler: { complaint: /\.java:\d+: error:/ },
  failures: {
    diagnostic: /^\S+\.java:\d+: error|^Exception in thread/,
    frames: [
      /^at (?!(?:java|jdk)\.[\w.@]*\/)\S*\.(?<name>[^.\s(]+)\((?<path>\w+\.java):(?<line>\d+)\)/,
    ],
  },
  phrases: {
    name: java.title,
    file: "It has its imports and uses only the JDK. A function is a static method of one class.",
    ...notationPhrases("assertEqual", "The file's methods and java.util are in scope."),
  },
});

import type { SyntaxNode } from "@lezer/common";
import { type Documentation, withExamplesOf } from "../../../core/source/documented-examples.ts";
import { descendants, sourceOf } from "../../../core/source/syntax-tree.ts";
import { isDocstring } from "./code-steps.ts";
import { parsePython, statementsOf } from "./tree.ts";

const DOCTEST = /^[ \t]*(?:[rR]?(?:"""|'''))?>>>.*(?:\n[ \t]*\S.*)*/gm;

export function doctestsIn(text: string): string {
  return text.match(DOCTEST)?.join("\n") ?? "";
}

export function withDoctestsOf(source: string, other: string): string {
  if (doctestsIn(source) + doctestsIn(other) === "") return source;
  return withExamplesOf(source, other, docstringsIn, doctestsIn);
}

function docstringsIn(source: string): Documentation[] {
  const tree = parsePython(source);
  const isDefinition = ({ name }: SyntaxNode): boolean => /^(Function|Class)Definition$/.test(name);
  const nameOf = (node: SyntaxNode | null): string => {
    if (!node) return "";
    const own = isDefinition(node) ? `.${sourceOf(node.getChild("VariableName"), source)}` : "";
    return nameOf(node.parent) + own;
  };
  return [tree, ...descendants(tree).filter(isDefinition)].flatMap((node) => {
    const [first] = statementsOf(node === tree ? tree : node.getChild("Body"));
    if (!first) return [];
    const own = isDocstring(first) ? sourceOf(first, source) : "";
    const margin = source.slice(source.lastIndexOf("\n", first.from) + 1, first.from);
    const separator = margin.trim() ? "; " : `\n${margin}`;
    const holding = (text: string): string => (own ? text || '""' : text + separator);
    return { owner: nameOf(node), from: first.from, text: own, holding };
  });
}

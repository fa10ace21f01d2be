import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { dedent } from "../../../core/source/lines.ts";
import type { Mention } from "../../../core/source/rename.ts";
import { childrenOf, descendants, sourceOf } from "../../../core/source/syntax-tree.ts";

const PUNCTUATION = new Set(["Comment", "(", ")", "[", "]", "{", "}", ",", ":", ";"]);

/** Always gives a tree: what does not parse becomes error nodes. */
export function parsePython(source: string): SyntaxNode {
  return parser.parse(`${withKnownSyntax(source)}\n`).topNode;
}

const strictParser = parser.configure({ strict: true });

/** Undefined at the first error. Recovering from errors costs many times what parsing does. */
export function parseValidPython(source: string): SyntaxNode | undefined {
  try {
    return strictParser.parse(`${withKnownSyntax(source)}\n`).topNode;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** The grammar lacks a few valid forms. Each is swapped for one of the same length, so offsets hold. */
function withKnownSyntax(source: string): string {
  return source
    .replace(/\byield(?=[ \t]*(?:[)#]|$))/gm, "None ")
    .replace(/(?<![\w.])(\d+)\.(?![\w.])/g, (_, digits: string) => `${digits}0`)
    .replace(/\*(?<=\bfor .{1,80} in \*)/g, " ")
    .replace(/^[ \t]*case .*/gm, (line) => line.replaceAll("()", "  "));
}

/** A node's children, without comments and punctuation. */
export function partsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  return childrenOf(node).filter(({ name }) => !PUNCTUATION.has(name));
}

export function statementsOf(block: SyntaxNode | null | undefined): SyntaxNode[] {
  return partsOf(block).flatMap((node) => (node.name === "StatementGroup" ? partsOf(node) : node));
}

/** The function or class under any decorators. */
export function undecorated(node: SyntaxNode): SyntaxNode {
  return node.name === "DecoratedStatement" ? (node.lastChild ?? node) : node;
}

/** Where a statement's code ends. The parser counts the comments after a block as part of it. */
export function endOf(node: SyntaxNode): number {
  const isBlock = node.name === "Body" || node.name === "MatchBody";
  let last = node.lastChild;
  while (last && (last.name === "Comment" || last.from === last.to)) last = last.prevSibling;
  if (!last) return node.to;
  return isBlock || /Statement|Definition|Body|Clause/.test(node.name) ? endOf(last) : node.to;
}

/** A statement as it would be written at the top level. */
export function statementSource(node: SyntaxNode, source: string): string {
  const text = source.slice(node.from, endOf(node));
  if (descendants(node).every((part) => part.name !== "Body")) return text;
  const margin = source.slice(source.lastIndexOf("\n", node.from) + 1, node.from);
  return dedent(margin + text);
}

/** Variables, without the names of keyword arguments. */
export function variablesIn(node: SyntaxNode): SyntaxNode[] {
  return descendants(node).filter((part) => {
    const isKeyword = part.parent?.name === "ArgList" && part.nextSibling?.name === "AssignOp";
    return part.name === "VariableName" && !isKeyword;
  });
}

export interface PythonCall {
  callee: string;
  positional: SyntaxNode[];
  keywords: Map<string, SyntaxNode>;
}

export function readCall(node: SyntaxNode | undefined, source: string): PythonCall | null {
  if (node?.name !== "CallExpression") return null;
  const call: PythonCall = {
    callee: sourceOf(node.firstChild, source),
    positional: [],
    keywords: new Map(),
  };
  for (const part of partsOf(node.lastChild)) {
    if (part.name === "AssignOp" || part.nextSibling?.name === "AssignOp") continue;
    if (part.prevSibling?.name !== "AssignOp") call.positional.push(part);
    else call.keywords.set(sourceOf(part.prevSibling.prevSibling, source), part);
  }
  return call;
}

export function mentionsIn(source: string): Mention[] {
  return variablesIn(parsePython(source)).map(({ from, to }) => ({
    name: source.slice(from, to),
    from,
    to,
  }));
}

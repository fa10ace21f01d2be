import type { Parser, SyntaxNode } from "@lezer/common";
import type { Piece } from "../../../core/source/lexing.ts";
import { lineFinder } from "../../../core/source/lines.ts";
import type { Header, Statement } from "../../../core/source/statement.ts";
import { childrenOf, hasError } from "../../../core/source/syntax-tree.ts";

export interface Definition extends Header {
  /** The node that holds a class's members. */
  body?: SyntaxNode | null;
  /** The class only holds functions, which are listed in its place. */
  isHolder?: boolean;
}

export interface Grammar {
  parser: Parser & { configure(options: { strict: boolean }): Parser };
  /** For one definition by itself, where `parser` does not take all of them at the top level. */
  definitionParser?: Parser;
  pieces: (source: string) => Piece[];
  /** What a child of the file's node, or of a class's body, defines. */
  definitionAt: (node: SyntaxNode, source: string) => Definition | null;
}

export interface TreeReader {
  tree: (source: string) => SyntaxNode;
  outline: (source: string) => Statement[];
  headerOf: (piece: Piece) => Header | null;
}

/** Finds a language's definitions in its Lezer tree. */
export function treeReader(grammar: Grammar): TreeReader {
  const { parser, definitionParser = parser } = grammar;
  const strict = parser.configure({ strict: true });
  const firstIn = ({ text }: Piece): SyntaxNode | null =>
    definitionParser.parse(text).topNode.firstChild;

  function validTree(source: string): SyntaxNode | null {
    try {
      return strict.parse(source).topNode;
    } catch {
      return null;
    }
  }

  function outline(source: string): Statement[] {
    const lineAt = lineFinder(source);
    const read = (node: SyntaxNode, text: string, offset: number, end = node.to): Statement[] => {
      const definition = grammar.definitionAt(node, text);
      if (!definition) return [];
      const { kind, names, body, isHolder } = definition;
      const members = childrenOf(body).flatMap((member) => read(member, text, offset));
      if (isHolder && members.length > 0) return members;
      const [startLine, endLine] = [lineAt(offset + node.from), lineAt(offset + end - 1)];
      return [{ kind, names, uses: calledIn(node, text), startLine, endLine, members }];
    };
    const whole = validTree(source);
    if (whole) return childrenOf(whole).flatMap((node) => read(node, source, 0));
    // Recovery from an error may swallow the definitions after it, so each is parsed by itself.
    return grammar.pieces(source).flatMap((piece) => {
      const node = firstIn(piece);
      return node ? read(node, piece.text, piece.from, piece.text.length) : [];
    });
  }

  return {
    tree(source) {
      const whole = parser.parse(source).topNode;
      if (definitionParser === parser || !hasError(whole)) return whole;
      const members = definitionParser.parse(source).topNode;
      return hasError(members) ? whole : members;
    },
    outline,
    headerOf(piece) {
      const node = firstIn(piece);
      return node && grammar.definitionAt(node, piece.text);
    },
  };
}

/** By their tokens, since a macro's arguments are not parsed. */
function calledIn(node: SyntaxNode, source: string): string[] {
  const names: string[] = [];
  node.cursor().iterate(({ from, to }) => {
    const token = source[to] === "(" ? source.slice(from, to) : "";
    if (/^[\p{L}\d_]+$/u.test(token) && names.at(-1) !== token) names.push(token);
  });
  return names;
}

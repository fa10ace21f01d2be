import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/rust";
import { bracedStatements } from "../../../core/source/lexing.ts";
import { descendants, sourceOf } from "../../../core/source/syntax-tree.ts";
import { notationPhrases } from "../../compiled/syntax/phrases.ts";
import { type Definition, treeReader } from "../../compiled/syntax/tree-outline.ts";
import { defineSyntax } from "../../syntax.ts";
import { rust } from "./profile.ts";

/** In its old form and its new one, which may have the message on the next line. */
const PANIC = /^thread .* panicked at (?:'(.*)', \S+|\S+:\d+:(?: +(.*))?)$/;

function definitionAt(node: SyntaxNode, source: string): Definition | null {
  const item = node.name === "AttributeItem" ? (node.lastChild ?? node) : node;
  const named = (
    kind: Definition["kind"],
    name: SyntaxNode | null | undefined,
  ): Definition | null => (name ? { kind, names: [sourceOf(name, source)] } : null);
  if (item.name === "FunctionItem") return named("function", item.getChild("BoundIdentifier"));
  if (/^(?:Struct|Enum|Trait|Type)Item$/.test(item.name))
    return named("type", item.getChild("TypeIdentifier"));

  // A type's own methods are its class. Those of a trait that it implements are not.
  const type = item.name === "ImplItem" && !item.getChild("for") ? item.getChild("Type") : null;
  const header =
    type &&
    named(
      "class",
      descendants(type).find(({ name }) => name === "TypeIdentifier"),
    );
  return header && { ...header, body: item.getChild("DeclarationList") };
}

export const { tree, outline, headerOf } = treeReader({
  parser,
  pieces: (source) => bracedStatements(rust.name, source),
  definitionAt,
});

export default defineSyntax(rust, {
  tree,
  outline,
  heading: /^(?:use |#!)/m,
  testFunction: /#\[test\]/,
  notation: {
    headerOf,
    preamble: /^use (?:super|crate)\S*(?: |$)/,
    printing: /^println!\((?:"\{[:?#]*\}", )?([^]*)\);?$/,
  },
  compiler: { complaint: /error\[E\d/ },
  failures: {
    diagnostic: /^error(?:\[E\d+\])?: |^thread .* panicked/,
    frames: [/^thread .* panicked at (?:'.*', )?(?<path>\S+\.rs):(?<line>\d+)/],
    library: /\/(?:\.cargo|rustc)\//i,
    errorIn(line, next) {
      const panic = PANIC.exec(line);
      return panic && { type: "panic", message: panic.slice(1).join("") || next };
    },
  },
  phrases: {
    name: rust.title,
    file: "It uses no crate but std, and the types that it returns derive Debug and PartialEq.",
    ...notationPhrases("assert_eq!", "The file's items are in scope."),
  },
});

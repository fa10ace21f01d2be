import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/go";
import { cut, type Piece } from "../../../core/source/lexing.ts";
import { descendants, sourceOf } from "../../../core/source/syntax-tree.ts";
import { notationPhrases } from "../../compiled/syntax/phrases.ts";
import { type Definition, treeReader } from "../../compiled/syntax/tree-outline.ts";
import { defineSyntax } from "../../syntax.ts";
import { go } from "./profile.ts";

const TEST_FUNCTION = /\*testing\.T\b/;
const BUILT_IN =
  /^(?:append|cap|clear|close|copy|delete|len|make|max|min|new|panic|print|println|recover|any|bool|byte|rune|string|error|(?:u?int|float|complex)\d*)$/;

function pieces(source: string): Piece[] {
  return cut(go.name, source, /[()[\]{};\n]/g, (mark, before) =>
    mark === ";" ? !/^(?:for|if|switch)\b/.test(before) : /(?:[\w")\]};]|\+\+|--)$/.test(before),
  );
}

function definitionAt(node: SyntaxNode, source: string): Definition | null {
  const named = (
    kind: Definition["kind"],
    ...parts: (SyntaxNode | null | undefined)[]
  ): Definition | null =>
    parts.every(Boolean)
      ? { kind, names: [parts.map((part) => sourceOf(part, source)).join(".")] }
      : null;
  switch (node.name) {
    case "FunctionDecl":
      return named("function", node.getChild("DefName"));
    case "MethodDecl": {
      const receiver = descendants(node).find(({ name }) => name === "TypeName");
      return named("function", receiver, node.getChild("FieldName"));
    }
    case "TypeDecl":
      return named("type", node.getChild("TypeSpec")?.getChild("DefName"));
    default:
      return null;
  }
}

export const { tree, outline, headerOf } = treeReader({ parser, pieces, definitionAt });

/** Tests, perhaps with helpers, that call a function which is not among them. */
function testsOtherCode(code: string): boolean {
  if (!TEST_FUNCTION.test(code)) return false;
  const nodes = descendants(tree(code));
  const textsOf = (some: SyntaxNode[]): string[] => some.map((node) => sourceOf(node, code));
  const defined = textsOf(nodes.filter(({ name }) => name === "DefName"));
  const called = nodes.filter(
    ({ name, nextSibling }) => name === "VariableName" && nextSibling?.name === "Arguments",
  );
  return textsOf(called).some((name) => !BUILT_IN.test(name) && !defined.includes(name));
}

export default defineSyntax(go, {
  tree,
  outline,
  pieces,
  heading: /^package /m,
  testFunction: TEST_FUNCTION,
  roleOf: (code) => (testsOtherCode(code) ? "tests" : undefined),
  notation: {
    headerOf,
    preamble: /^(?:package|import)(?: |$)/,
    printing: /^fmt\.Println\(([^]*)\);?$/,
  },
  compiler: { complaint: /\.go:\d+:\d+:/ },
  failures: {
    diagnostic: /^\S+\.go:\d+:\d+: /,
    evidence: /^\s*--- FAIL: |^panic: /,
    framing: /^(?:exit status \d|goroutine \d|=== RUN)/,
    frames: [/^(?<path>\S+\.go):(?<line>\d+)(?::| \+0x|$)/],
    nameAbove: /^[\w./()*]+\.(\w+)\(.*\)$/,
    library: /\/go\/src\//i,
    errorIn(line) {
      const [, failed, message] =
        /^\S+_test\.go:\d+: (.*)|^(?:panic|fatal error): (.*)/.exec(line) ?? [];
      if (failed !== undefined) return { type: "AssertionError", message: failed };
      return message === undefined ? null : { type: "panic", message };
    },
  },
  phrases: {
    name: go.title,
    file: "It has its package clause and its imports, and uses only the standard library.",
    ...notationPhrases(
      "assertEqual",
      "Leave a nil error out of what is expected, and put several results in parentheses.",
    ),
  },
});

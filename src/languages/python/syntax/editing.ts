import { dedent, indent, indentOf, linesWithin } from "../../../core/source/lines.ts";
import { isDefinition, textOf, UNWRITTEN_BODY } from "../../../core/source/statement.ts";
import { descendants } from "../../../core/source/syntax-tree.ts";
import type { Editing } from "../../analysis.ts";
import { withForgottenImports } from "./forgotten-imports.ts";
import { outlinePython } from "./outline.ts";
import { parsePython } from "./tree.ts";

const CODE_START =
  /^(?:(?:async )?def \w|class \w+[:(]|import [\w.]+(?:$|,| as )|from [\w.]+ import |@\w|assert\b|print\(|\w+ = \S)/;

function underStub(given: string, piece: string): string | null {
  const body = dedent(piece);
  const statements = outlinePython(body);
  const lines = body.split("\n");
  const returns = statements.some(
    (each) => !isDefinition(each) && /^\s*(return|yield)\b/m.test(textOf(each, lines)),
  );
  const stub = given
    .trimEnd()
    .replace(UNWRITTEN_BODY, "")
    .replace(/: *(pass|\.\.\.)$/, ":");
  const last = stub.split("\n").findLast((line) => /^\s+("""|''')/.test(line));
  const margin = last === undefined ? indentOf(piece) || "    " : indentOf(last);
  if (!returns && (indentOf(piece).length < 2 || statements.some(isDefinition))) return null;
  return `${stub}\n${indentOf(piece) === margin ? piece : indent(body, margin)}`;
}

/** A docstring's leading space is layout. */
function linesInStrings(source: string): Set<number> {
  const strings = descendants(parsePython(source)).filter(
    ({ name, parent }) =>
      /^(?:Format)?String$/.test(name) && parent?.name !== "ExpressionStatement",
  );
  return linesWithin(source, strings);
}

export const editing: Editing = {
  isIndented: true,
  codeStart: CODE_START,
  blankLines: 2,
  linesInStrings,
  asClass: (name, base, body) => `class ${name}(${base}):\n${body}`,
  receiver: /^(?:async )?def \w+\(\s*(self|cls)\b/m,
  alias: (name, target, owner) => `${name} = ${owner ? `${owner}().` : ""}${target}`,
  underStub,
  withForgottenImports,
};

import type { SyntaxNode } from "@lezer/common";
import { sourceOf } from "../../../core/source/syntax-tree.ts";
import { operand } from "./claims.ts";
import { boundNames, usedNames } from "./outline.ts";
import { partsOf, statementSource, undecorated } from "./tree.ts";
import type { Preparation } from "../../../core/source/test-step.ts";

export function isFixture(node: SyntaxNode, source: string): boolean {
  return sourceOf(node.getChild("Decorator"), source).includes("fixture");
}

/** Gives a test's parameter the value of the fixture of that name. Null for pytest's own fixtures. */
export function fixtureSetup(
  name: string,
  statements: SyntaxNode[],
  source: string,
): Preparation | null {
  const fixture = statements.find(
    (node) => isFixture(node, source) && boundNames(node, source).includes(name),
  );
  if (!fixture || undecorated(fixture).getChild("ParamList")?.getChild("VariableName")) return null;
  const definition = statementSource(undecorated(fixture), source);
  const value = /^\s+yield\b/m.test(definition) ? `next(${name}())` : `${name}()`;
  return {
    kind: "setup",
    source: `${definition}\n${name} = ${value}`,
    names: [name],
    uses: usedNames(undecorated(fixture), source),
    fixed: false,
  };
}

/** The assignments for each case of a `pytest.mark.parametrize`. */
export function parameterRows(node: SyntaxNode, source: string): Preparation[][] | null {
  const [decorator, ...more] = node.getChildren("Decorator");
  if (!decorator || more.length > 0 || !sourceOf(decorator, source).includes("parametrize"))
    return null;
  const [header, table] = partsOf(decorator.getChild("ArgList"));
  if (table?.name !== "ArrayExpression") return null;
  const names = sourceOf(header, source).match(/\w+/g) ?? [];
  return partsOf(table).map((row) => {
    const cells = names.length === 1 ? [row] : partsOf(row);
    return cells.map((cell, column) => {
      const name = names[column] ?? "_";
      const value = operand(cell, source);
      return {
        kind: "setup",
        source: `${name} = ${value.source}`,
        names: [name],
        uses: value.uses,
        fixed: false,
        value,
      };
    });
  });
}

import type { SyntaxNode } from "@lezer/common";
import { lineFinder } from "../../../core/source/lines.ts";
import { endOf, parsePython, statementsOf, undecorated } from "./tree.ts";
import {
  blanked,
  type LineRange,
  startsLine,
  type Step,
  type Steps,
} from "../../../core/source/code-step.ts";
import { descendants } from "../../../core/source/syntax-tree.ts";

const LATER_CLAUSES = new Set(["elif", "else", "except", "finally"]);

export function isDocstring(node: SyntaxNode): boolean {
  const { firstChild } = node;
  return (
    node.name === "ExpressionStatement" && firstChild?.name === "String" && !firstChild.nextSibling
  );
}

export function pythonSteps(source: string): Steps {
  const tree = parsePython(source);
  const lineAt = lineFinder(source);
  const steps: Step[] = [];
  const rangeOf = (first: SyntaxNode, last = first): LineRange => [
    lineAt(first.from),
    lineAt(Math.max(first.from, endOf(last) - 1)),
  ];
  const placeOf = (node: SyntaxNode | undefined): number | undefined =>
    node && startsLine(source, node.from) ? lineAt(node.from) : undefined;
  const codeIn = (block: SyntaxNode | null): SyntaxNode[] =>
    statementsOf(block).filter((node) => !isDocstring(node));

  const visit = (block: SyntaxNode | null, isCalled: boolean): void => {
    for (const statement of codeIn(block)) {
      const inner = undecorated(statement);
      const holds = rangeOf(statement);
      if (inner.name === "FunctionDefinition") {
        const body = inner.getChild("Body");
        const [first] = codeIn(body);
        const runs: LineRange = [first ? lineAt(first.from) : holds[0], holds[1]];
        steps.push({ holds, runs, isCalled: isCalled || Boolean(first), insertAt: placeOf(first) });
        visit(body, true);
        continue;
      }
      steps.push({ holds, runs: holds, isCalled, insertAt: placeOf(statement) });
      const clauses = inner.getChild("MatchBody")?.getChildren("MatchClause") ?? [];
      let opening: SyntaxNode | undefined;
      for (const parent of [inner, ...clauses]) {
        if (parent !== inner) opening = parent;
        for (let part = parent.firstChild; part; part = part.nextSibling) {
          if (LATER_CLAUSES.has(part.name)) opening = part;
          if (part.name !== "Body") continue;
          if (opening) {
            const own = rangeOf(opening, part);
            steps.push({ holds: own, runs: own, isCalled, insertAt: placeOf(codeIn(part)[0]) });
          }
          visit(part, isCalled);
        }
      }
    }
  };
  visit(tree, false);
  const prose = descendants(tree).filter((node) => node.name === "Comment" || isDocstring(node));
  return { code: blanked(source, prose).split("\n"), steps };
}

import { type AnyNode, parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import { lineFinder } from "../../../core/source/lines.ts";
import { isFunction, PARSING, parseScript } from "./tree.ts";
import {
  blanked,
  type LineRange,
  startsLine,
  type Step,
  type Steps,
} from "../../../core/source/code-step.ts";

const STEP = /(?<!Block|Empty)Statement$|Declaration$|^(SwitchCase|CatchClause)$/;
const STATEMENT_LIST = /^(Program|BlockStatement|SwitchCase)$/;

/** Null for source that does not parse. */
export function scriptSteps(language: string, source: string): Steps | null {
  const tree = parseScript(language, source);
  if (!tree) return null;
  const { code, program } = tree;
  const lineAt = lineFinder(code);
  const rangeOf = (first: AnyNode, last = first): LineRange => [
    lineAt(first.start),
    lineAt(last.end - 1),
  ];
  const placeOf = (node: AnyNode | undefined): number | undefined =>
    node && startsLine(code, node.start) ? lineAt(node.start) : undefined;

  const statements: Step[] = [];
  const functions: Step[] = [];
  fullAncestor(program, (node, _, path) => {
    const outer = path.filter((other) => other !== node);
    const isCalled = outer.some(isFunction);
    const holds = rangeOf(node);
    if (isFunction(node)) {
      const { body } = node;
      const [first, last] =
        body.type === "BlockStatement" ? [body.body[0], body.body.at(-1)] : [body];
      // A callback on one line of a statement is part of that statement.
      if (!first || (isCalled && holds[0] === holds[1])) return;
      const insertAt = first === body ? undefined : placeOf(first);
      functions.push({ holds, runs: rangeOf(first, last), isCalled: true, insertAt });
    } else if (STEP.test(node.type)) {
      const isListed = STATEMENT_LIST.test(outer.at(-1)?.type ?? "");
      const insertAt = isListed ? placeOf(node) : undefined;
      statements.push({ holds, runs: holds, isCalled, insertAt });
    }
  });

  const comments: { from: number; to: number }[] = [];
  parse(code, { ...PARSING, onComment: (_, __, from, to) => comments.push({ from, to }) });
  return { code: blanked(code, comments).split("\n"), steps: [...statements, ...functions] };
}

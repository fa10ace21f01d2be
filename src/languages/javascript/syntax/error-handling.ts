import type { AnyNode } from "acorn";
import { type ErrorHandling, LOGS, squeezed } from "../../../core/source/error-handling.ts";
import { codeOf, nodesIn, parseScript } from "./tree.ts";

export function errorHandling(language: string, source: string): ErrorHandling {
  const tree = parseScript(language, source);
  if (!tree) return { discarding: 0, statements: [] };
  const { program, code } = tree;
  const isInert = (node: AnyNode): boolean => {
    if (node.type === "BlockStatement") return node.body.every(isInert);
    if (node.type === "ExpressionStatement") return isInert(node.expression);
    if (node.type === "CallExpression") return LOGS.test(codeOf(node.callee, code));
    return /^(continue|break|(return|[\w.]+=)?(null|undefined)?|let\w+)$/.test(
      squeezed(codeOf(node, code)),
    );
  };
  const swallowingCatch = (node: AnyNode): string | null => {
    if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return null;
    const [handler] = node.arguments;
    if (codeOf(node.callee.property, code) !== "catch" || !handler) return null;
    const discards = "params" in handler ? isInert(handler.body) : LOGS.test(codeOf(handler, code));
    return discards ? code.slice(node.callee.object.end, node.end) : null;
  };
  const nodes = nodesIn(program);
  const catches = nodes.flatMap((node) => swallowingCatch(node) ?? []);
  const clauses = nodes.filter((node) => node.type === "CatchClause" && isInert(node.body));
  const statements = nodes.flatMap((node) => {
    if ("test" in node && node.test) return codeOf(node.test, code);
    const isSimple = /^(Expression|Return|Throw)Statement$|^VariableDeclaration$/.test(node.type);
    if (!isSimple || isInert(node)) return [];
    const text = catches.reduce((rest, handler) => rest.replace(handler, ""), codeOf(node, code));
    // A function's statements are counted on their own, and `try` often makes a `const` an assignment.
    return text.replace(/^(const|let|var)\s/, "").replace(/(=>|\))\s*\{[^]*/, "");
  });
  return { discarding: catches.length + clauses.length, statements: statements.map(squeezed) };
}

import type { SyntaxNode } from "@lezer/common";
import type { AnyNode } from "acorn";
import { isScript } from "./language.ts";
import {
  descendants,
  parsePython,
  readCall,
  sourceOf,
  statementsOf,
} from "../../languages/python/syntax/tree.ts";
import { codeOf, nodesIn, parseScript } from "../../languages/javascript/syntax/tree.ts";

const LOGS =
  /^(print|traceback\.print_exc|warnings\.warn|sys\.stderr\.write|(\w+\.)?_?(console|log|logger|logging)\.\w+)$/i;

/** The handlers that discard their error, and the code's other statements without their layout. */
interface Handling {
  discarding: number;
  statements: string[];
}

/** Whether the change does nothing but put the failure in a handler that discards it. */
export function swallowsError(language: string, before: string, after: string): boolean {
  if (language !== "python" && !isScript(language)) return false;
  const read = (source: string): Handling =>
    language === "python" ? pythonHandling(source) : scriptHandling(language, source);
  const [old, changed] = [read(before), read(after)];
  const known = new Set(old.statements);
  return (
    changed.discarding > old.discarding &&
    changed.statements.every((statement) => known.has(statement))
  );
}

function squeezed(source: string): string {
  return source.replace(/[\s;]/g, "").replaceAll("'", '"');
}

function pythonHandling(source: string): Handling {
  const nodes = descendants(parsePython(source));
  const isInert = (node: SyntaxNode): boolean => {
    if (node.name === "ExpressionStatement") {
      const call = readCall(node.firstChild ?? undefined, source);
      return call ? LOGS.test(call.callee) : /String|Ellipsis/.test(node.firstChild?.name ?? "");
    }
    return /^(pass|continue|break|return(None)?|[\w.]+=None)$/.test(
      squeezed(sourceOf(node, source)),
    );
  };
  const handlerOf = (keyword: SyntaxNode): SyntaxNode | null => {
    let body = keyword.nextSibling;
    while (body && body.name !== "Body") body = body.nextSibling;
    return body;
  };
  const suppresses = (node: SyntaxNode): boolean =>
    /(^|\.)suppress$/.test(readCall(node, source)?.callee ?? "");
  const discarding = nodes.filter(
    (node) =>
      suppresses(node) || (node.name === "except" && statementsOf(handlerOf(node)).every(isInert)),
  );
  const statements = nodes
    .filter((node) => node.name.endsWith("Statement") && !/^(Try|Import|Decorated)/.test(node.name))
    .filter((node) => !isInert(node) && !node.getChildren("CallExpression").some(suppresses))
    .map((node) => squeezed(source.slice(node.from, node.getChild("Body")?.from ?? node.to)));
  return { discarding: discarding.length, statements };
}

function scriptHandling(language: string, source: string): Handling {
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

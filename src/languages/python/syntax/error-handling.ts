import type { SyntaxNode } from "@lezer/common";
import { type ErrorHandling, LOGS, squeezed } from "../../../core/source/error-handling.ts";
import { descendants, sourceOf } from "../../../core/source/syntax-tree.ts";
import { parsePython, readCall, statementsOf } from "./tree.ts";

export function errorHandling(source: string): ErrorHandling {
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

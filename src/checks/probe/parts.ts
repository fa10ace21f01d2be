import type { SyntaxNode } from "@lezer/common";
import { childrenOf, hasError } from "../../core/source/syntax-tree.ts";
import type { Prober } from "../../languages/prober.ts";
import { Parsed } from "./nodes.ts";

export interface Span {
  from: number;
  to: number;
  text: string;
}

/** A `role` is equal for what stands in the same position in calls of the same name. */
export interface Literal extends Span {
  kind: "string" | "number" | "boolean";
  role: string;
}

export interface List extends Span {
  kind: "arguments" | "mapping" | "sequence";
  role: string;
  /** `value` is an item without its key. */
  items: (Span & { value: Span; isLiteral: boolean })[];
}

/** What can be varied in one line of a probe. */
export interface Parts {
  literals: Literal[];
  lists: List[];
  /** The last names of what it calls, in the order of the calls. */
  callees: Span[];
  isValid: boolean;
}

/** Reads each line once. */
export function partsReader(prober: Prober): (line: string) => Parts {
  const known = new Map<string, Parts>();
  return (line) => {
    const parts = known.get(line) ?? partsOf(prober, line);
    known.set(line, parts);
    return parts;
  };
}

function partsOf(prober: Prober, line: string): Parts {
  const file = new Parsed(prober.grammar, /[;}]$/.test(line) ? line : prober.statement(line));
  const parts: Parts = { literals: [], lists: [], callees: [], isValid: !hasError(file.root) };
  if (!parts.isValid) return parts;
  const span = (from: number, to: number): Span => ({ from, to, text: line.slice(from, to) });

  function visit(node: SyntaxNode, role: string): void {
    const kind = (["string", "number", "boolean"] as const).find((each) => file.is(node, each));
    if (kind) {
      const isSigned = node.parent?.from === node.from - 1 && line[node.from - 1] === "-";
      parts.literals.push({ ...span(node.from - Number(isSigned), node.to), kind, role });
    } else if (file.is(node, "arguments", "list") && /^[([{]/.test(file.text(node)))
      visitList(node, role);
    else for (const child of childrenOf(node)) visit(child, role);
  }

  function visitList(node: SyntaxNode, outer: string): void {
    const isArguments = file.is(node, "arguments");
    const callee = isArguments ? /[\w$]+(?= ?$)/.exec(line.slice(0, node.from)) : null;
    const role = callee?.[0] ?? outer;
    const nodes = file.itemsOf(node);
    const items = nodes.map((item, index) => {
      const [first = node, last = node] = [item[0], item.at(-1)];
      const value = /^(Property|Element)$/.test(last.name) ? (last.lastChild ?? last) : last;
      const key = line.slice(first.from, value.from).replace(/\W/g, "");
      for (const part of item) visit(part, `${role}/${key || (isArguments ? index : "")}`);
      return {
        ...span(first.from, last.to),
        value: span(value.from, value.to),
        isLiteral: file.isLiteral(value),
      };
    });
    const isMapping =
      items.some(({ from, value }) => from < value.from) || file.text(node) === "{}";
    const kind = isArguments ? "arguments" : isMapping ? "mapping" : "sequence";
    if (callee) parts.callees.push(span(callee.index, callee.index + callee[0].length));
    parts.lists.push({ ...span(node.from, node.to), kind, role, items });
  }

  visit(file.root, "");
  return parts;
}

/** The list with other items. */
export function listOf({ text, kind }: List, items: string[]): string {
  const [open, close] = [text[0], text.at(-1)];
  const padding = text.startsWith("{ ") && items.length > 0 ? " " : "";
  const comma = kind === "sequence" && open === "(" && items.length === 1 ? "," : "";
  return `${open}${padding}${items.join(", ")}${comma}${padding}${close}`;
}

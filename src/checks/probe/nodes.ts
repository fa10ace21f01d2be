import type { SyntaxNode } from "@lezer/common";
import { childrenOf, descendants, sourceOf } from "../../core/source/syntax-tree.ts";
import type { Grammar } from "../../languages/prober.ts";

const PUNCTUATION = /^[^\w]+$/;
const OWNER = /^(self|this)$/;

/** Source with its grammar, and the questions that cutting probes from it asks of its nodes. */
export class Parsed {
  readonly root: SyntaxNode;
  readonly source: string;
  readonly grammar: Grammar;
  readonly #uses = new Map<string, { at: number; name: string }[]>();

  constructor(grammar: Grammar, source: string) {
    this.grammar = grammar;
    this.source = source;
    this.root = grammar.parse(source);
  }

  text(node: SyntaxNode | null | undefined): string {
    return sourceOf(node, this.source);
  }

  is(node: SyntaxNode, ...kinds: NodeKind[]): boolean {
    return kinds.some((kind) => this.grammar[kind]?.test(node.name));
  }

  /** The outermost nodes of a kind, without looking inside those of the kinds to avoid. */
  find(node: SyntaxNode, kind: NodeKind, ...avoided: NodeKind[]): SyntaxNode[] {
    return childrenOf(node).flatMap((child) => {
      if (this.is(child, kind)) return child;
      return this.is(child, ...avoided) ? [] : this.find(child, kind, ...avoided);
    });
  }

  statementsOf(block: SyntaxNode): SyntaxNode[] {
    return childrenOf(block).filter(
      ({ name }) => !PUNCTUATION.test(name) && !name.endsWith("Comment"),
    );
  }

  /** The nodes between a list's commas. */
  itemsOf(list: SyntaxNode | null | undefined): SyntaxNode[][] {
    const items: SyntaxNode[][] = [[]];
    for (const child of childrenOf(list)) {
      if (child.name === ",") items.push([]);
      else if (!/^[()[\]{}]$|Comment$/.test(child.name)) items.at(-1)?.push(child);
    }
    return items.filter((item) => item.length > 0);
  }

  argumentsOf(call: SyntaxNode): SyntaxNode | undefined {
    return childrenOf(call).findLast((child) => this.is(child, "arguments"));
  }

  /** The calls of a chain such as `a(1).b.c(2)`, the last first. */
  callsAlong(node: SyntaxNode | null): SyntaxNode[] {
    if (!node || !this.is(node, "call", "path")) return [];
    const inner = childrenOf(node).find(({ name }) => !/^(await|new)$/.test(name)) ?? null;
    return [...(this.is(node, "call") ? [node] : []), ...this.callsAlong(inner)];
  }

  /** A chain without its arguments: `a.b.c`. */
  calleeOf(node: SyntaxNode): string {
    const lists = this.callsAlong(node).flatMap((call) => this.argumentsOf(call) ?? []);
    const parts = lists
      .toReversed()
      .map((list, at, all) => this.source.slice(all[at - 1]?.to ?? node.from, list.from));
    const rest = this.source.slice(lists[0]?.to ?? node.from, node.to);
    return [...parts, rest].join("").replace(/^(await|new) |\s/g, "");
  }

  isLiteral(node: SyntaxNode): boolean {
    return descendants(node).every(
      (each) =>
        PUNCTUATION.test(each.name) ||
        (this.is(each, "string", "number", "boolean", "list", "constant") &&
          !this.grammar.role(each)),
    );
  }

  hasCall(node: SyntaxNode): boolean {
    return descendants(node).some((each) => this.is(each, "call"));
  }

  /** A field of the test itself, such as `self.cache`, counts as a name. */
  nameAt(node: SyntaxNode): string {
    const { parent } = node;
    const isField = OWNER.test(this.text(node)) && parent && this.is(parent, "path");
    return this.text(isField ? parent : node);
  }

  /** The names that it reads, outside the nodes that are left out. */
  uses(node: SyntaxNode, leftOut: SyntaxNode[] = []): string[] {
    const key = `${node.from} ${node.to}`;
    const all =
      this.#uses.get(key) ??
      descendants(node)
        .filter((each) => this.grammar.role(each) === "use")
        .map((each) => ({ at: each.from, name: this.nameAt(each) }));
    this.#uses.set(key, all);
    return all
      .filter(({ at }) => !leftOut.some(({ from, to }) => from <= at && at < to))
      .map(({ name }) => name);
  }

  /** The names that a statement, or a block's header, gives a value. */
  binds(node: SyntaxNode): string[] {
    if (this.grammar.role(node) === "binding") return [this.text(node)];
    if (this.is(node, "function")) {
      const name = descendants(node).find((each) => this.grammar.role(each) === "binding");
      return name && this.is(node.parent ?? node, "block") ? [this.text(name)] : [];
    }
    const target = this.is(node, "assignment") ? this.text(node.firstChild) : "";
    const assigned = /^((self|this)\.)?[\w$]+$/.test(target) ? [target] : [];
    return [...assigned, ...childrenOf(node).flatMap((child) => this.binds(child))];
  }
}

type NodeKind = {
  [Key in keyof Grammar]-?: NonNullable<Grammar[Key]> extends RegExp ? Key : never;
}[keyof Grammar];

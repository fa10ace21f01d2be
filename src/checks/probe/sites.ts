import type { SyntaxNode } from "@lezer/common";
import { childrenOf, descendants } from "../../core/source/syntax-tree.ts";
import type { Place } from "../../languages/prober.ts";
import type { Parsed } from "./nodes.ts";

export type Piece = string | SyntaxNode;

/** A statement of a test, or the call that one of its assertions makes. */
export interface Step {
  pieces: Piece[];
  binds: string[];
  /** Of those, the names whose earlier values it does not read. */
  owns: string[];
  isExpression: boolean;
}

/** An expression whose value a test looks at, with all that the test has done by then. */
export interface Site {
  place: Place;
  pieces: Piece[];
  earlier: Step[];
  /** Parameters and loop variables, which a probe has only where a run has noted their values. */
  unbound: string[];
}

type Scope = Omit<Site, "pieces">;

export function nodesIn(pieces: Piece[]): SyntaxNode[] {
  return pieces.filter((piece) => typeof piece !== "string");
}

/** Reads the functions of one file of tests. */
export class SiteFinder {
  readonly #file: Parsed;
  readonly #places: Place[];
  /** The file's own functions that make assertions. */
  #helpers = new Set<string>();
  readonly #sites: Site[] = [];

  constructor(file: Parsed, places: Place[]) {
    this.#file = file;
    this.#places = places;
    const helpers = places.filter(
      ({ role, body }) => role === "other" && body && this.#checks(body),
    );
    this.#helpers = new Set(helpers.map(({ name }) => name.replace(/^.*[.:]/, "")));
  }

  sites(): Site[] {
    const prepared: Step[] = [];
    for (const place of this.#places) {
      if (!place.body) continue;
      const isSetUp = place.role === "set-up";
      const scope = { place, earlier: isSetUp ? [] : [...prepared], unbound: place.supplied };
      const steps = this.#visit(place.body, scope);
      if (isSetUp) prepared.push(...steps);
    }
    return this.#sites;
  }

  #visit(body: SyntaxNode, scope: Scope): Step[] {
    const file = this.#file;
    const isBlock = file.is(body, "block") || body.type.isTop;
    let { earlier } = scope;
    for (const statement of isBlock ? file.statementsOf(body) : [body]) {
      earlier = [...earlier, ...this.#stepsOf(statement, { ...scope, earlier })];
    }
    return earlier;
  }

  #stepsOf(statement: SyntaxNode, scope: Scope): Step[] {
    const file = this.#file;
    const whole = this.#stepOf([statement], file.binds(statement));
    if (file.is(statement, "function")) return [whole];
    const blocks = file.is(statement, "block")
      ? [statement]
      : file.find(statement, "block", "function");
    const checks = this.#checks(statement);
    if (blocks.length > 0) {
      const inner = this.#visitBlocks(statement, blocks, scope);
      return checks ? inner : [whole];
    }

    const observed = this.#observedIn(statement);
    for (const pieces of observed) this.#sites.push({ ...scope, pieces });
    const callbacks = checks ? file.find(statement, "function") : [];
    for (const callback of callbacks) {
      const body = callback.lastChild;
      if (!body || this.#places.some((place) => place.body?.from === body.from)) continue;
      const parameters = childrenOf(callback)
        .slice(0, -1)
        .flatMap((part) => file.binds(part));
      this.#visit(body, { ...scope, unbound: [...scope.unbound, ...parameters] });
    }
    if (/^(Return|Break|Continue|Defer|Go|Throw|Raise)/.test(statement.name)) return [];
    if (!checks) return [whole];
    // What an assertion calls may change an object that a later one looks at.
    return observed
      .filter((pieces) => nodesIn(pieces).some((node) => file.is(node, "call")))
      .map((pieces) => ({ pieces, binds: [], owns: [], isExpression: true }));
  }

  #stepOf(pieces: Piece[], binds: string[]): Step {
    const file = this.#file;
    const nodes = nodesIn(pieces);
    const uses = nodes.flatMap((node) => file.uses(node));
    const isCompound = nodes.some((node) => file.find(node, "block").length > 0);
    // The target of an assignment is a use too.
    const owns = binds.filter((name) => {
      const isTarget =
        file.text(nodes[0]).startsWith(`${name} =`) &&
        file.grammar.role(nodes[0]?.firstChild ?? file.root) !== "binding";
      return isCompound || uses.filter((each) => each === name).length === Number(isTarget);
    });
    return { pieces, binds, owns, isExpression: false };
  }

  /** Gives the steps of a block that runs once, such as that of `with`. */
  #visitBlocks(statement: SyntaxNode, blocks: SyntaxNode[], scope: Scope): Step[] {
    const file = this.#file;
    const holder = blocks[0]?.parent ?? statement;
    const header = childrenOf(holder).filter(
      (child) => !file.is(child, "block") && file.find(child, "block", "function").length === 0,
    );
    const opening = file.grammar.opening?.(statement);
    const isLoop = /^(For|While)/.test(holder.name);
    let { earlier, unbound } = scope;
    if (opening) {
      earlier = [
        ...earlier,
        this.#stepOf(
          opening,
          header.flatMap((part) => file.binds(part)),
        ),
      ];
    } else if (isLoop || file.is(statement, "block")) {
      unbound = [...unbound, ...header.flatMap((part) => file.binds(part))];
    } else {
      for (const part of header) {
        const steps = this.#stepsOf(part, { ...scope, earlier });
        earlier = [...earlier, ...steps.filter(({ binds }) => binds.length > 0)];
      }
    }
    const inner = blocks.map((block) => this.#visit(block, { ...scope, earlier, unbound }));
    return opening ? (inner[0]?.slice(scope.earlier.length) ?? []) : [];
  }

  #observedIn(node: SyntaxNode): Piece[][] {
    const file = this.#file;
    const within = (nodes: SyntaxNode[]): Piece[][] =>
      nodes.flatMap((each) => this.#observedIn(each));
    if (file.is(node, "function", "block")) return [];
    if (file.is(node, "assignment")) return within(childrenOf(node).slice(-1));
    if (this.#isCheck(node)) {
      const lists = file.callsAlong(node).flatMap((call) => file.argumentsOf(call) ?? []);
      const [, callee, ...given] = file
        .itemsOf(lists[0])
        .map((item) => item.flatMap((part) => [part]));
      if (callee && file.grammar.callsItself?.test(file.calleeOf(node))) {
        const items = given.flatMap((item, at): Piece[] => (at > 0 ? [", ", ...item] : item));
        return file.find(node, "function").length > 0 ? [] : [[...callee, "(", ...items, ")"]];
      }
      return within(lists.flatMap(childrenOf));
    }
    if (file.is(node, "call", "path") || file.grammar.role(node) === "use") {
      if (this.#checks(node)) return [];
      // In `(f(1) - 0.5).abs()`, the test looks at `f(1)`.
      const start = descendants(node).find((each) => !file.is(each, "call", "path"));
      if (start?.name === "ParenthesizedExpression") return this.#observedIn(start);
      const receiver = node.firstChild?.firstChild;
      const isUnwrapped =
        file.is(node, "call") &&
        file.grammar.unwrapping?.test(file.text(node.firstChild?.lastChild));
      return isUnwrapped && receiver ? this.#observedIn(receiver) : [[node]];
    }
    const parts = childrenOf(node);
    const isOwnOperation =
      file.is(node, "operation") &&
      ![parts[0], parts.at(-1)].some((part) => part && file.isLiteral(part));
    const isContainment = file.is(node, "operation") && parts.some(({ name }) => name === "in");
    return [...(isOwnOperation || isContainment ? [[node]] : []), ...within(parts)];
  }

  #isCheck(node: SyntaxNode): boolean {
    const file = this.#file;
    if (!file.is(node, "call", "path") || file.callsAlong(node).length === 0) return false;
    const callee = file.calleeOf(node);
    return (
      file.grammar.check.test(callee) || this.#helpers.has(callee.replace(/^(self|this)\./, ""))
    );
  }

  #checks(node: SyntaxNode): boolean {
    return descendants(node).some((each) => each.name === "AssertStatement" || this.#isCheck(each));
  }
}

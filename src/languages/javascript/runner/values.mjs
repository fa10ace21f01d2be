// Encodes values as the trees of batch/value.ts, without calling any `valueOf` of theirs.

const { types } = process.getBuiltinModule("node:util");

const DRAINED_ITEMS = 10_000;
const SENT_NODES = 2000;
const SENT_DEPTH = 100;
const SENT_CHARACTERS = 20_000;
const MOST_NODES = 1_500_000;

/** Awaits a promise, and drains an iterator into an array. */
export async function settle(pending) {
  const value = await pending;
  const iterates = value?.[Symbol.iterator] ?? value?.[Symbol.asyncIterator];
  if (!iterates || typeof value.next !== "function") return value;
  const items = [];
  for await (const item of value) {
    if (items.push(item) === DRAINED_ITEMS) break;
  }
  return items;
}

function atom(text) {
  return { kind: "atom", text };
}

function opaque(value) {
  return { kind: "opaque", text: `[${value?.constructor?.name ?? "object"}]` };
}

function leafOf(value) {
  if (value === undefined) return { kind: "nothing", text: "undefined" };
  if (value === null) return atom("null");
  const kind = typeof value;
  if (kind === "string" || kind === "boolean") return { kind, text: String(value) };
  if (kind === "bigint") return { kind, text: String(value) };
  if (kind === "number") {
    return { kind: Number.isSafeInteger(value) ? "integer" : "float", text: String(value) };
  }
  if (kind === "symbol" || types.isRegExp(value)) return atom(value.toString());
  if (types.isDate(value)) return atom(`new Date(${JSON.stringify(value.toJSON() ?? "invalid")})`);
  if (value instanceof Error) return atom(`new ${value.name}(${JSON.stringify(value.message)})`);
  if (value instanceof URL) return atom(`new URL(${JSON.stringify(value.href)})`);
  if (globalThis.Element && value instanceof globalThis.Element) return atom(value.outerHTML);
  return null;
}

class Encoder {
  nodes = 0;
  characters = 0;
  depth = 0;
  hasOpaque = false;
  #ancestors = new Map();
  #mostNodes;

  constructor(mostNodes) {
    this.#mostNodes = mostNodes;
  }

  tree(value) {
    if (++this.nodes > this.#mostNodes) throw new RangeError("The value is too large");
    const leaf = leafOf(value);
    if (leaf) {
      this.characters += leaf.text.length;
      return leaf;
    }
    const ancestors = this.#ancestors;
    if (ancestors.has(value)) {
      return { kind: "cycle", text: String(ancestors.size - ancestors.get(value)) };
    }
    ancestors.set(value, ancestors.size);
    this.depth = Math.max(this.depth, ancestors.size);
    const branch = this.#branch(value);
    ancestors.delete(value);
    return branch;
  }

  #branch(value) {
    if (Array.isArray(value)) return this.#sequence("list", value);
    if (types.isTypedArray(value)) return this.#sequence(value[Symbol.toStringTag], value);
    if (types.isSet(value)) return this.#sequence("set", value);
    if (types.isMap(value)) return this.#mapping("dict", value);
    if (typeof value === "object" && !types.isPromise(value)) {
      const fields = Object.entries(value);
      const prototype = Object.getPrototypeOf(value);
      if (prototype === null || prototype === Object.prototype) {
        return this.#mapping("object", fields);
      }
      const name = prototype.constructor?.name;
      if (fields.length > 0) return { ...this.#mapping("object", fields), name };
    }
    this.hasOpaque = true;
    return opaque(value);
  }

  #sequence(type, values) {
    return { kind: "sequence", type, items: Array.from(values, (item) => this.tree(item)) };
  }

  #mapping(type, pairs) {
    const entries = Array.from(pairs, ([key, item]) => [this.tree(key), this.tree(item)]);
    return { kind: "mapping", type, entries };
  }
}

function canonical(tree) {
  if (tree.kind === "float") return String(Number(Number(tree.text).toPrecision(9)));
  if (tree.kind === "integer") return tree.text;
  if ("text" in tree) return tree.kind + JSON.stringify(tree.text);
  const parts =
    tree.items?.map(canonical) ?? tree.entries.map((pair) => pair.map(canonical).join());
  if (tree.kind === "mapping" || tree.type === "set") parts.sort();
  return `${tree.type}(${parts.join()})`;
}

/** Enough of a large value to show how it starts. */
function opening(tree, depth) {
  if ("text" in tree) return { ...tree, text: tree.text.slice(0, 1000) };
  if (depth === 0) return { kind: "opaque", text: "…" };
  const below = (part) => opening(part, depth - 1);
  if (tree.items) return { ...tree, items: tree.items.slice(0, 4 * depth).map(below) };
  return { ...tree, entries: tree.entries.slice(0, 4 * depth).map((pair) => pair.map(below)) };
}

export function encode(value, mostNodes = MOST_NODES) {
  try {
    const encoder = new Encoder(mostNodes);
    const tree = encoder.tree(value);
    const isSmall = encoder.nodes <= SENT_NODES && encoder.characters <= SENT_CHARACTERS;
    if (isSmall && encoder.depth <= SENT_DEPTH) return tree;
    if (encoder.hasOpaque) return opaque(value);
    const { createHash } = process.getBuiltinModule("node:crypto");
    const digest = createHash("sha256").update(canonical(tree)).digest("hex");
    return { kind: "large", digest, opening: opening(tree, 3) };
  } catch {
    return opaque(value);
  }
}

import { type Random, shuffled } from "../../core/random.ts";
import { numberIn, type Value } from "../../languages/value.ts";
import { pick } from "../search/dice.ts";
import type { Hints } from "../search/mutate.ts";
import { type Input, textOf } from "../search/seeds.ts";

const LONGEST = 130;
const EDGES: Hints = { numbers: [0], texts: ["", " ", "A", " a ", "a  b", "é"] };

/**
 * Inputs with one part at an edge: empty, zero, negative, or beside a constant of the code, as a
 * value or as a length. Those from `changed`, the constants on changed lines, come first.
 */
export function boundaryInputs(
  seeds: Input[],
  hints: { changed: Hints; all: Hints },
  count: number,
  random: Random,
): Input[] {
  const found = new Map<string, Input>();
  const stepsFrom = (input: Input, edges: Hints): Input[] =>
    input.values.flatMap((value, index) =>
      atEdges(value, edges).map((edge) => ({ ...input, values: input.values.with(index, edge) })),
    );
  const add = (inputs: Input[], share: number): void => {
    for (const input of shuffled(inputs, random).slice(0, count * share)) {
      found.set(textOf(input), input);
    }
  };
  const bases = shuffled(seeds, random).slice(0, 4);
  const plain = bases.map((seed) => ({ ...seed, values: seed.values.map(plainest) }));
  const shares = [
    [hints.changed, 0.3],
    [EDGES, 0.15],
    [hints.all, 0.2],
  ] as const;
  for (const [edges, share] of shares) {
    const around = (inputs: Input[]): Input[] => inputs.flatMap((each) => stepsFrom(each, edges));
    add(around(plain), share / 2);
    add(around(bases), share / 2);
  }
  // A branch may turn on two conditions at once.
  for (let tries = count; tries > 0 && found.size < count; tries--) {
    const parent = pick(random, [...found.values()]);
    const edges = pick(random, shares)?.[0] ?? EDGES;
    const input = parent && pick(random, stepsFrom(parent, edges));
    if (input) found.set(textOf(input), input);
  }
  return [...found.values()];
}

/** With ones and single items, a sum or a product equals the one value that is varied. */
function plainest(value: Value): Value {
  if (numberIn(value) !== null && "text" in value) return { ...value, text: "1" };
  if (value.kind === "mapping") {
    return { ...value, entries: value.entries.map(([key, item]) => [key, plainest(item)]) };
  }
  if (value.kind !== "sequence") return value;
  const items = value.type === "tuple" ? value.items : value.items.slice(0, 1);
  return { ...value, items: items.map(plainest) };
}

function atEdges(value: Value, edges: Hints, isItem = false): Value[] {
  const numbers = [...new Set(edges.numbers.flatMap((number) => [number, number - 1, number + 1]))];
  const lengths = numbers.filter((each) => Number.isInteger(each) && each >= 0 && each <= LONGEST);
  switch (value.kind) {
    case "integer":
    case "bigint":
      return numbers.filter(Number.isInteger).map((number) => ({ ...value, text: `${number}` }));
    case "float":
      return numbers.map((number) => ({ ...value, text: `${number}` }));
    case "boolean":
      return [{ ...value, text: String(value.text !== "true") }];
    case "string": {
      const cut = lengths.map((length) => "".padEnd(length, value.text || "a"));
      const joined = edges.texts.flatMap((text) => [text, value.text + text, text + value.text]);
      return [...new Set([...joined, ...cut])].map((text) => ({ ...value, text }));
    }
    case "sequence": {
      const { items } = value;
      const cycled = (length: number): Value[] =>
        Array.from({ length }, (_, index) => items[index % items.length] ?? []).flat();
      // A pair, or a row of a table, has to keep its length.
      const resized = isItem || value.type !== "list" ? [] : lengths.map(cycled);
      const ends = [...new Set([0, items.length - 1])].flatMap((index) => {
        const item = items[index];
        return item ? atEdges(item, edges, true).map((edge) => items.with(index, edge)) : [];
      });
      return [...resized, ...ends].map((each) => ({ ...value, items: each }));
    }
    case "mapping":
      return value.entries.flatMap(([key, item], index) =>
        atEdges(item, edges).map((edge) => ({
          ...value,
          entries: value.entries.with(index, [key, edge]),
        })),
      );
    default:
      return [];
  }
}

/** Callers often pass 1 or 0 for a flag, which a rewrite that checks types no longer takes. */
export function numberedFlags(seeds: Input[]): Input[] {
  return seeds.flatMap((seed) =>
    seed.values.flatMap((value, at) => {
      if (value.kind !== "boolean") return [];
      const text = /true/i.test(value.text) ? "1" : "0";
      return { ...seed, values: seed.values.with(at, { kind: "integer", text }) };
    }),
  );
}

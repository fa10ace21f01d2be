import { type Random, shuffled } from "../../core/random.ts";
import {
  canonical,
  type Leaf,
  type Mapping,
  numberIn,
  type Sequence,
  type Value,
} from "../../languages/value.ts";
import { between, oneOf, pick } from "./dice.ts";
import type { Domain } from "./domain.ts";
import { isAscending } from "./traits.ts";

/** Constants in the proposals' source, where their branches are likely to turn. */
export interface Hints {
  numbers: number[];
  texts: string[];
}

const CLASSES = ["abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"];
/** What a list is given when its seeds are all empty. */
const FIRST_ITEM: Value = { kind: "integer", text: "1" };

/** Changes values a little, and never their types. */
export class Mutator {
  readonly #random: Random;
  readonly #hints: Hints;

  constructor(random: Random, hints: Hints) {
    this.#random = random;
    this.#hints = hints;
  }

  value(value: Value, domain: Domain): Value {
    switch (value.kind) {
      case "integer":
      case "bigint":
      case "float":
        return this.#numberLike(value, domain);
      case "string":
        return { ...value, text: this.#text(value.text, domain) };
      case "boolean":
        return { ...value, text: String(value.text !== "true") };
      case "sequence":
        return this.#sequence(value, domain);
      case "mapping":
        return this.#mapping(value, domain);
      default:
        return pick(this.#random, domain.samples) ?? value;
    }
  }

  /** A value of the domain that need not be near any one seed. */
  fresh(domain: Domain): Value {
    const sample = pick(this.#random, domain.samples) ?? FIRST_ITEM;
    return this.#random() < 0.3 ? sample : this.value(sample, domain);
  }

  #numberLike(value: Leaf, domain: Domain): Leaf {
    const random = this.#random;
    const number = this.#number(Number(value.text), domain.numbers);
    if (!Number.isFinite(number) || Math.abs(number) > Number.MAX_SAFE_INTEGER) return value;
    if (value.kind !== "float") return { ...value, text: String(Math.round(number)) };
    const fraction = oneOf(random, number, [
      () => number,
      () => number + between(random, -9, 9) / 10,
      () => Math.round(number) + 0.5,
      () => Math.round(number),
    ]);
    return { ...value, text: String(Number(fraction.toFixed(4))) };
  }

  #number(number: number, known: number[]): number {
    const random = this.#random;
    const nudge = (): number => between(random, -1, 1);
    const largest = Math.ceil(Math.max(1, ...known.map(Math.abs)));
    return oneOf(random, number + 1, [
      () => number + (random() < 0.5 ? -1 : 1),
      () => number + between(random, -5, 5),
      () => between(random, 0, 3),
      () => between(random, 0, 12),
      () => between(random, Math.floor(Math.min(0, ...known)), largest),
      () => between(random, 0, 3 * largest + 10),
      () => (random() < 0.5 ? number * 2 : number / 2),
      () => (random() < 0.5 ? -number : number * between(random, 2, 10)),
      () => (pick(random, known) ?? number) + nudge(),
      () => (pick(random, this.#hints.numbers) ?? number) + nudge(),
    ]);
  }

  #text(text: string, domain: Domain): string {
    const random = this.#random;
    const other = pick(random, domain.texts) ?? "";
    const inPieces = (split: (text: string) => string[], fresh: () => string, gap = ""): string =>
      this.#list(split(text), split(other), fresh).join(gap);
    const wordsOf = (each: string): string[] => each.split(" ");
    const word = (): string => {
      const hint = random() < 0.4 ? pick(random, this.#hints.texts) : undefined;
      return hint ?? pick(random, wordsOf(other)) ?? "";
    };
    const byCharacter = (): string => inPieces(Array.from, () => this.#character(domain));
    const replaceOne = (pattern: RegExp, change: (found: string) => string): string => {
      const found = pick(random, [...text.matchAll(pattern)]);
      if (!found) return byCharacter();
      return (
        text.slice(0, found.index) + change(found[0]) + text.slice(found.index + found[0].length)
      );
    };
    const digits = (found: string): string => {
      const number = Math.abs(Math.round(this.#number(Number(found), [Number(found)])));
      return String(number).padStart(found.startsWith("0") ? found.length : 1, "0");
    };
    const hasWords = domain.characters.includes(" ");
    return oneOf(random, text, [
      byCharacter,
      byCharacter,
      () => (hasWords ? inPieces(wordsOf, word, " ") : byCharacter()),
      () => replaceOne(/\d{1,9}/g, digits),
      () => replaceOne(/\p{L}/gu, flipCase),
      () => replaceOne(/[^]/gu, () => this.#character(domain)),
      () => replaceOne(/\w+|^|$/g, word),
      () =>
        replaceOne(/\(\)|\[\]|\{\}|<>/g, (pair) => (random() < 0.5 ? pair + pair : nested(pair))),
    ]);
  }

  #character(domain: Domain): string {
    const random = this.#random;
    const seen = pick(random, domain.characters) ?? "a";
    const alike = CLASSES.find((characters) => characters.includes(seen)) ?? seen;
    return oneOf(random, seen, [
      () => seen,
      () => seen,
      () => pick(random, Array.from(alike)),
      // The ends of an alphabet are where ranges go wrong.
      () => (random() < 0.5 ? alike.at(0) : alike.at(-1)),
      () => pick(random, Array.from(pick(random, this.#hints.texts) ?? "")),
    ]);
  }

  /** Edits for anything with parts in order: the characters or words of a text, a list's items. */
  #list<Part>(parts: Part[], other: Part[], fresh: () => Part): Part[] {
    const random = this.#random;
    const at = between(random, 0, Math.max(0, parts.length - 1));
    const gap = between(random, 0, parts.length);
    const one = parts.slice(at, at + 1);
    return oneOf(random, parts, [
      () => parts.toSpliced(gap, 0, fresh()),
      () => [...parts, fresh()],
      () => [fresh(), ...parts],
      () => parts.toSpliced(at, 1, fresh()),
      () => parts.toSpliced(at, 1),
      () => parts.toSpliced(at, 0, ...one),
      () => parts.toSpliced(gap, 0, ...one),
      () => parts.toSpliced(at, 1).toSpliced(gap, 0, ...one),
      () => parts.slice(Math.min(at, gap), Math.max(at, gap)),
      () => [...parts.slice(0, gap), ...other.slice(between(random, 0, other.length))],
      () => (random() < 0.5 ? parts.toReversed() : shuffled(parts, random)),
      () => [...parts.slice(0, at + 1), ...parts.slice(0, at + between(random, 0, 1)).toReversed()],
      () => Array.from({ length: between(random, 1, 3) }, fresh),
      () => Array.from({ length: between(random, 2, parts.length + 6) }, fresh),
    ]);
  }

  #sequence(sequence: Sequence, domain: Domain): Sequence {
    const random = this.#random;
    const changed = between(random, 0, sequence.items.length - 1);
    let items = sequence.items;
    if (domain.hasFixedLength || (items.length > 0 && random() < 0.35)) {
      const all = random() < 0.2;
      items = items.map((item, index) =>
        all || index === changed ? this.value(item, domain.item(index)) : item,
      );
    } else {
      const other = pick(random, domain.sequences)?.items ?? [];
      items = this.#list(items, other, () => this.fresh(domain.item(0)));
    }
    if (sequence.type === "set") items = distinct(items, (item) => item);
    if (random() < (isAscending(sequence.items) ? 0.5 : 0.05)) items = ascending(items);
    return { ...sequence, items };
  }

  #mapping(mapping: Mapping, domain: Domain): Mapping {
    const random = this.#random;
    const changed = pick(random, mapping.entries);
    if (domain.hasFixedKeys || (changed && random() < 0.4)) {
      const entries = mapping.entries.map((entry): [Value, Value] => {
        const [key, item] = entry;
        return entry === changed ? [key, this.value(item, domain.field(key))] : entry;
      });
      return { ...mapping, entries };
    }
    const entries = this.#list(mapping.entries, [], (): [Value, Value] => {
      const key = this.fresh(domain.keys());
      return [key, this.fresh(domain.field(key))];
    });
    return { ...mapping, entries: distinct(entries, ([key]) => key) };
  }
}

function flipCase(letter: string): string {
  return letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
}

function nested(pair: string): string {
  return pair.slice(0, 1) + pair + pair.slice(1);
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => Value): Item[] {
  return [...new Map(items.map((item) => [canonical(keyOf(item)), item])).values()];
}

function ascending(items: Value[]): Value[] {
  return items.toSorted((first, second) => (numberIn(first) ?? 0) - (numberIn(second) ?? 0));
}

import { SHORTEST_SECRET } from "./values.ts";

export interface Hit<Item> {
  start: number;
  end: number;
  item: Item;
}

/** Finds many strings in one pass over a text. */
export class TextIndex<Item> {
  readonly #items = new Map<string, Item>();
  /** By a string's first characters, the lengths to try there, longest first. */
  readonly #lengths = new Map<number, number[]>();

  get size(): number {
    return this.#items.size;
  }

  /** The first item for a string stands. */
  add(sought: string, item: Item): void {
    if (sought.length < SHORTEST_SECRET || this.#items.has(sought)) return;
    this.#items.set(sought, item);
    const key = keyAt(sought, 0);
    const lengths = new Set(this.#lengths.get(key)).add(sought.length);
    this.#lengths.set(
      key,
      [...lengths].sort((a, b) => b - a),
    );
  }

  /** In order, overlapping ones too. Of those that start together the longest is first. */
  *hits(text: string): Generator<Hit<Item>> {
    for (let start = 0; start + SHORTEST_SECRET <= text.length; start++) {
      const lengths = this.#lengths.get(keyAt(text, start));
      if (!lengths) continue;
      for (const length of lengths) {
        const end = start + length;
        const item = end <= text.length ? this.#items.get(text.slice(start, end)) : undefined;
        if (item !== undefined) yield { start, end, item };
      }
    }
  }
}

function keyAt(text: string, at: number): number {
  return (text.charCodeAt(at) << 14) ^ (text.charCodeAt(at + 1) << 7) ^ text.charCodeAt(at + 2);
}

import {
  canonical,
  type Mapping,
  numberIn,
  type Sequence,
  type Value,
} from "../../languages/value.ts";
import { type Samples, type Trait, TRAITS } from "./traits.ts";

/**
 * An input's distance from its seeds counts the things that it breaks and they may share by chance.
 * It is foreign if it breaks what they evidently mean, since a difference on it would mean nothing.
 */
export const FAMILIAR = 0;
export const FOREIGN = Infinity;

function familyOf(value: Value): string {
  return numberIn(value) === null ? value.kind : "number";
}

/** What is known of one place in an input, from the values that the seeds have there. */
export class Domain implements Samples {
  readonly samples: Value[];
  readonly numbers: number[];
  readonly texts: string[];
  readonly sequences: Sequence[];
  readonly characters: string[];
  readonly isItem: boolean;
  readonly #parts = new Map<string, Domain>();
  readonly #shared = new Map<Trait, boolean>();

  constructor(samples: Value[], isItem = false) {
    this.samples = samples;
    this.isItem = isItem;
    this.numbers = samples
      .map(numberIn)
      .filter((each) => each !== null)
      .filter(Number.isFinite);
    this.texts = samples.flatMap((sample) => (sample.kind === "string" ? sample.text : []));
    this.sequences = samples.filter((sample) => sample.kind === "sequence");
    this.characters = Array.from(this.texts.join(""));
  }

  /** Its sequences are records, such as pairs, and not lists of like things. */
  get hasFixedLength(): boolean {
    const [first, ...others] = this.sequences;
    if (!first || others.some(({ items }) => items.length !== first.items.length)) return false;
    const isMixed = new Set(first.items.map(familyOf)).size > 1;
    const isShort = first.items.length > 0 && first.items.length <= 3;
    const isRow = this.isItem && others.length > 0 && (first.items.length === 2 || isMixed);
    return isShort && (first.type === "tuple" || isRow);
  }

  /** Its mappings are records, with the same fields each time. */
  get hasFixedKeys(): boolean {
    const mappings = this.samples.filter((sample) => sample.kind === "mapping");
    const keysOf = ({ entries }: Mapping): string => entries.map(([key]) => canonical(key)).join();
    const kinds = new Set(mappings[0]?.entries.map(([, item]) => familyOf(item)));
    return new Set(mappings.map(keysOf)).size === 1 && (mappings.length > 1 || kinds.size > 1);
  }

  item(index: number): Domain {
    const place = this.hasFixedLength ? index : null;
    return this.#part(`item ${place}`, () =>
      this.sequences.flatMap(({ items }) => (place === null ? items : (items[place] ?? []))),
    );
  }

  keys(): Domain {
    return this.#part("keys", () => this.#entries().map(([key]) => key));
  }

  field(key: Value): Domain {
    const name = this.hasFixedKeys ? canonical(key) : null;
    return this.#part(`field ${name}`, () =>
      this.#entries()
        .filter(([other]) => name === null || canonical(other) === name)
        .map(([, item]) => item),
    );
  }

  distance(value: Value): number {
    let distance = FAMILIAR;
    for (const trait of TRAITS) {
      if (this.#shares(trait) && trait.holds(value, this) === false) {
        distance += trait.isEvident?.(this) ? FOREIGN : 1;
      }
    }
    if (value.kind === "sequence") {
      return distance + Math.max(0, ...value.items.map((item, at) => this.item(at).distance(item)));
    }
    const entries = value.kind === "mapping" ? value.entries : [];
    return distance + Math.max(0, ...entries.map(([key, item]) => this.field(key).distance(item)));
  }

  #shares(trait: Trait): boolean {
    if (!this.#shared.has(trait)) {
      const verdicts = this.samples.map((sample) => trait.holds(sample, this));
      this.#shared.set(trait, verdicts.includes(true) && !verdicts.includes(false));
    }
    return this.#shared.get(trait) === true;
  }

  #entries(): Mapping["entries"] {
    return this.samples.flatMap((sample) => (sample.kind === "mapping" ? sample.entries : []));
  }

  #part(name: string, samples: () => Value[]): Domain {
    const part = this.#parts.get(name) ?? new Domain(samples(), true);
    this.#parts.set(name, part);
    return part;
  }
}

import { type Random, shuffled } from "../../core/random.ts";
import { lengthOf, numberIn, type Value } from "../../languages/value.ts";
import { between, pick } from "./dice.ts";
import { Domain, FAMILIAR, FOREIGN } from "./domain.ts";
import { type Hints, Mutator } from "./mutate.ts";
import { type Input, textOf } from "./seeds.ts";
import { RELATIONS, type Relation, sameLength } from "./traits.ts";

/** Of the inputs, those that may break something that the seeds share. */
const BOLD_SHARE = 0.25;
const SWAPPED_SHARE = 0.1;
const TRIES_FOR_EACH_INPUT = 12;
/** With more values than this, an input is data, and its values have no relations worth keeping. */
const MOST_RELATED_VALUES = 5;

interface Bond {
  relation: Relation;
  first: number;
  second: number;
}

/** The inputs that are like the seeds. */
export class InputSpace {
  readonly #seeds: Input[];
  readonly #domains = new Map<string, Domain>();
  readonly #bonds = new Map<string, Bond[]>();

  constructor(seeds: Input[]) {
    this.#seeds = seeds;
    const placed = seeds.flatMap(({ template, values }) =>
      values.map((value, index) => ({ value, slot: template.slots[index] ?? "" })),
    );
    for (const [slot, group] of Map.groupBy(placed, (each) => each.slot)) {
      this.#domains.set(slot, new Domain(group.map(({ value }) => value)));
    }
    for (const [shape, group] of Map.groupBy(seeds, shapeOf)) {
      this.#bonds.set(shape, bondsIn(group));
    }
  }

  distance(input: Input): number {
    const distances = input.values.map((value, at) => this.#domainAt(input, at).distance(value));
    const bonds = this.#bonds.get(shapeOf(input)) ?? [];
    const isBroken = bonds.some((bond) => holds(bond, input) === false);
    return distances.reduce((sum, distance) => sum + distance, Number(isBroken));
  }

  /** Distinct inputs that are not seeds, most of them familiar. There may be fewer than asked for. */
  generate(count: number, hints: Hints, random: Random): Input[] {
    const mutator = new Mutator(random, hints);
    const seen = new Set(this.#seeds.map(textOf));
    const longest = 4 * Math.max(...this.#seeds.map((seed) => textOf(seed).length));
    const inputs: Input[] = [];
    const familiar: Input[] = [];
    const swaps = shuffled(this.#seeds.flatMap(swapsOf), random).slice(0, count * SWAPPED_SHARE);
    // Taken first, so that the commonest edge case never rests on chance.
    const planned = [...swaps, ...this.#seeds.slice(0, 1).flatMap(emptiedOf)];

    for (let tries = count * TRIES_FOR_EACH_INPUT; tries > 0 && inputs.length < count; tries--) {
      const parent = (random() < 0.5 && pick(random, familiar)) || pick(random, this.#seeds);
      if (!parent) break;
      const input = planned.pop() ?? this.#mutant(parent, mutator, random);
      const text = textOf(input);
      if (seen.has(text) || text.length > longest) continue;
      seen.add(text);
      const distance = this.distance(input);
      const hasEnoughBold = inputs.length - familiar.length >= count * BOLD_SHARE;
      if (distance === FOREIGN || (distance !== FAMILIAR && hasEnoughBold)) continue;
      inputs.push(input);
      if (distance === FAMILIAR) familiar.push(input);
    }
    return inputs;
  }

  #domainAt({ template }: Input, index: number): Domain {
    return this.#domains.get(template.slots[index] ?? "") ?? new Domain([]);
  }

  #mutant(parent: Input, mutator: Mutator, random: Random): Input {
    let input = parent;
    for (let steps = between(random, 1, 3); steps > 0; steps--) {
      input = this.#step(input, mutator, random);
    }
    return input;
  }

  #step(input: Input, mutator: Mutator, random: Random): Input {
    const index = between(random, 0, input.values.length - 1);
    const old = input.values[index];
    if (!old) return input;
    const domain = this.#domainAt(input, index);
    const roll = random();
    let value = mutator.value(old, domain);
    if (roll < 0.1) value = mutator.fresh(domain);
    else if (roll < 0.25) value = echo(old, input.values.toSpliced(index, 1), random) ?? value;

    const values = input.values.with(index, value);
    for (const { relation, first, second } of this.#bonds.get(shapeOf(input)) ?? []) {
      const partner = values[second];
      if (relation !== sameLength || first !== index || !partner) continue;
      values[second] = resized(partner, lengthOf(value) ?? 0);
    }
    return { ...input, values };
  }
}

function shapeOf({ template }: Input): string {
  return template.slots.join("\n");
}

function holds({ relation, first, second }: Bond, { values }: Input): boolean | null {
  const [one, other] = [values[first], values[second]];
  return one && other ? relation(one, other) : null;
}

function bondsIn(seeds: Input[]): Bond[] {
  const places = [...(seeds[0]?.values.keys() ?? [])];
  if (places.length > MOST_RELATED_VALUES) return [];
  return RELATIONS.flatMap((relation) =>
    places.flatMap((first) => places.map((second) => ({ relation, first, second }))),
  ).filter((bond) => bond.first !== bond.second && seeds.every((seed) => holds(bond, seed)));
}

function emptiedOf(input: Input): Input[] {
  return input.values
    .slice(0, MOST_RELATED_VALUES)
    .flatMap((value, at) =>
      lengthOf(value) ? { ...input, values: input.values.with(at, resized(value, 0)) } : [],
    );
}

/** Two arguments of one type exchanged, which keeps any rare relation that the seed was chosen for. */
function swapsOf(input: Input): Input[] {
  const values = input.values.slice(0, MOST_RELATED_VALUES);
  return values.flatMap((one, first) =>
    values.flatMap((other, second) =>
      first < second && isSameType(one, other)
        ? { ...input, values: input.values.with(first, other).with(second, one) }
        : [],
    ),
  );
}

/** Makes a value meet another argument: equal to it, to one of its items, or to its length. */
function echo(value: Value, others: Value[], random: Random): Value | undefined {
  const other = pick(random, others);
  if (!other) return undefined;
  const items = other.kind === "sequence" ? other.items : [];
  const echoes = [other, ...items];
  if (lengthOf(other) !== null) echoes.push({ kind: "integer", text: String(lengthOf(other)) });
  if (other.kind === "string") {
    const start = between(random, 0, other.text.length);
    echoes.push({ kind: "string", text: other.text.slice(start, start + between(random, 1, 3)) });
  }
  const [low, high] = [pick(random, items), pick(random, items)].map(
    (item) => item && numberIn(item),
  );
  if (low && high && (value.kind === "float" || Number.isInteger(low + high))) {
    const combined = random() < 0.5 ? low + high : Math.abs(high - low);
    echoes.push({ kind: value.kind === "float" ? "float" : "integer", text: String(combined) });
  }
  return pick(
    random,
    echoes.filter((each) => isSameType(each, value)),
  );
}

function isSameType(first: Value, second: Value): boolean {
  if (first.kind !== "sequence" || second.kind !== "sequence") {
    return first.kind === second.kind && first.kind !== "mapping";
  }
  const [one, other] = [first.items[0], second.items[0]];
  return first.type === second.type && !!one && !!other && isSameType(one, other);
}

/** Cuts a text or a list, or repeats it, to the length. */
function resized(value: Value, length: number): Value {
  if (value.kind === "string") {
    return { ...value, text: value.text.padEnd(length, value.text).slice(0, length) };
  }
  if (value.kind !== "sequence") return value;
  const items = Array.from({ length }, (_, index) => value.items[index % value.items.length] ?? []);
  return { ...value, items: items.flat() };
}

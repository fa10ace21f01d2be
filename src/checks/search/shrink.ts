import { type Random, shuffled } from "../../core/random.ts";
import { childrenOf, lengthOf, numberIn, type Value } from "../../languages/value.ts";
import { between, pick } from "./dice.ts";
import { bodyOf, type Input, textOf } from "./seeds.ts";

const MOST_CUTS = 12;
/** Each costs a sandbox run for each version of the code. */
const ROUNDS = 2;
/** One number, two letters or a list of one: the probes have already tried what is smaller. */
const SMALL_ENOUGH = 3;

interface Shrinking<Found> {
  /** Runs the inputs, and gives those that show anything, in order. */
  observe(inputs: Input[]): Promise<Found[]>;
  allows(input: Input, from: Input): boolean;
  isSame(first: Found, second: Found): boolean;
}

/** Each finding on the smallest input found to show it. All shrink in the same batches. */
export async function shrink<Found extends { input: Input }>(
  findings: Found[],
  random: Random,
  how: Shrinking<Found>,
): Promise<Found[]> {
  const best = [...findings];
  let shrinking = [...best.entries()];
  for (let round = 0; round < ROUNDS && shrinking.length > 0; round++) {
    const candidates = shrinking.flatMap(([, { input }]) => {
      if (sizeOf(input) <= SMALL_ENOUGH) return [];
      const count = bodyOf(input).form === "program" ? 4 : 25;
      return smallerInputs(input, count, random).filter((each) => how.allows(each, input));
    });
    const found = await how.observe(smallestFirst(candidates));
    shrinking = shrinking.flatMap(([index, finding]) => {
      const smaller = found.find(
        (each) =>
          how.isSame(each, finding) &&
          sizeOf(each.input) < sizeOf(finding.input) &&
          how.allows(each.input, finding.input),
      );
      if (!smaller) return [];
      best[index] = smaller;
      return [[index, smaller]];
    });
  }
  return best;
}

/** Without repeats. */
export function smallestFirst(inputs: Input[]): Input[] {
  const distinct = new Map(inputs.map((input) => [textOf(input), input]));
  return [...distinct.values()].toSorted((first, second) => sizeOf(first) - sizeOf(second));
}

/** Parts count for more than digits, and digits for more than the size of a number. */
export function sizeOf({ values }: Input): number {
  const size = (value: Value): number => {
    const number = numberIn(value);
    if (number !== null) {
      const isPlain = Number.isInteger(number) && number >= 0;
      return 1 + Math.log10(1 + Math.min(Math.abs(number), 1e300)) / 2 + (isPlain ? 0 : 0.3);
    }
    if (value.kind === "string") return 1 + value.text.length;
    return childrenOf(value).reduce((sum, child) => sum + size(child), 1);
  };
  return values.reduce((sum, value) => sum + size(value), 0);
}

/**
 * Smaller inputs, to be tried in one batch: some a step away, and some many steps, so that a few
 * rounds go a long way.
 */
export function smallerInputs(input: Input, count: number, random: Random): Input[] {
  const near = shuffled(stepsFrom(input), random);
  const far = near.slice(0, count).map((start) => {
    let reached = start;
    for (let steps = between(random, 1, 4); steps > 0; steps--) {
      reached = pick(random, stepsFrom(reached)) ?? reached;
    }
    return reached;
  });
  return [...near.slice(0, count), ...far].filter((each) => sizeOf(each) < sizeOf(input));
}

function stepsFrom(input: Input): Input[] {
  const { values } = input;
  const alone = eachSmaller(values).map((smaller) => ({ ...input, values: smaller }));
  // Arguments of one length may have to stay so.
  const lengths = new Set(values.map(lengthOf).filter((length) => length !== null));
  const [length = 0] = lengths.size === 1 && values.length > 1 ? lengths : [];
  const together = cuts(length).map((cut) => ({
    ...input,
    values: values.map((value) => without(value, cut)),
  }));
  return [...alone, ...together];
}

type Cut = [start: number, count: number];

function cuts(length: number): Cut[] {
  const found: Cut[] = [];
  for (let count = length; count >= 1; count = count === 1 ? 0 : Math.ceil(count / 2)) {
    const stride = Math.max(count, Math.ceil(length / MOST_CUTS));
    for (let start = 0; start < length; start += stride) found.push([start, count]);
  }
  return found;
}

function without(value: Value, [start, count]: Cut): Value {
  if (value.kind === "string") {
    return { ...value, text: Array.from(value.text).toSpliced(start, count).join("") };
  }
  if (value.kind === "sequence") return { ...value, items: value.items.toSpliced(start, count) };
  return value;
}

/** The list with one of its values made smaller, in every way. */
function eachSmaller(values: Value[]): Value[][] {
  return values
    .slice(0, MOST_CUTS)
    .flatMap((value, index) => smaller(value).map((each) => values.with(index, each)));
}

function smaller(value: Value): Value[] {
  const number = numberIn(value);
  if (number !== null && "text" in value) {
    const whole = Math.trunc(number);
    const numbers = [
      0,
      1,
      2,
      whole,
      Math.abs(number),
      Math.trunc(whole / 2),
      whole - Math.sign(whole),
    ];
    return [...new Set(numbers)]
      .filter((each) => each !== number && Math.abs(each) <= Math.min(Math.abs(number), 2 ** 53))
      .map((each) => ({ ...value, text: String(each) }));
  }
  if (value.kind === "mapping") {
    return value.entries.flatMap(([key, item], index) => [
      { ...value, entries: value.entries.toSpliced(index, 1) },
      ...smaller(item).map((each) => ({
        ...value,
        entries: value.entries.with(index, [key, each]),
      })),
    ]);
  }
  const shorter = cuts(lengthOf(value) ?? 0).map((cut) => without(value, cut));
  if (value.kind !== "sequence") return shorter;
  return [...shorter, ...eachSmaller(value.items).map((items) => ({ ...value, items }))];
}

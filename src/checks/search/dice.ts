import type { Random } from "../../core/random.ts";

/** Both ends included. */
export function between(random: Random, least: number, most: number): number {
  return least + Math.floor(random() * (most - least + 1));
}

export function pick<Item>(random: Random, items: readonly Item[]): Item | undefined {
  return items[Math.floor(random() * items.length)];
}

/** Makes one of the choices, or gives `otherwise` when that one has nothing to offer. */
export function oneOf<Item>(
  random: Random,
  otherwise: Item,
  choices: (() => Item | undefined)[],
): Item {
  return pick(random, choices)?.() ?? otherwise;
}

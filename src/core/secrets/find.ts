import { foundByColumn } from "./by-column.ts";
import { foundByName } from "./by-name.ts";
import { foundByPosition } from "./by-position.ts";
import { foundByShape } from "./by-shape.ts";
import type { Found } from "./found.ts";
import { PLACEHOLDER } from "./placeholder.ts";

/**
 * What may be a secret in a text, in order and without overlaps. It is generous, since a false
 * alarm hides a value from a model and changes nothing that runs. `path` is absent for a message.
 */
export function findSecrets(text: string, path?: string): Found[] {
  // The user's own text that reads as a placeholder gets one too, so that it comes back as it was.
  const lookalikes = [...text.matchAll(PLACEHOLDER)].map(({ 0: value, index: start }) => ({
    start,
    value,
    name: "placeholder",
  }));
  const placed = [
    ...foundByName(text, path),
    ...foundByPosition(text),
    ...foundByColumn(text, path),
  ];
  const endOf = ({ start, value }: Found): number => start + value.length;
  const ends = new Set(placed.map(endOf));
  // A shape would take in what stands before a value, as in `-pVALUE` or `user/VALUE`.
  const shaped = [...foundByShape(text, path)].filter((found) => !ends.has(endOf(found)));
  const all = [...placed, ...shaped, ...lookalikes].sort(
    (a, b) => a.start - b.start || b.value.length - a.value.length,
  );

  const apart: Found[] = [];
  for (const found of all) {
    const last = apart.at(-1);
    const lastEnd = last ? endOf(last) : 0;
    if (!last || found.start >= lastEnd) apart.push(found);
    else last.value += found.value.slice(lastEnd - found.start);
  }
  return apart;
}

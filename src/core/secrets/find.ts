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
  const all = [
    ...foundByName(text, path),
    ...foundByPosition(text),
    ...foundByShape(text, path),
    ...lookalikes,
  ].sort((a, b) => a.start - b.start || b.value.length - a.value.length);

  const apart: Found[] = [];
  for (const found of all) {
    const last = apart.at(-1);
    const lastEnd = last ? last.start + last.value.length : 0;
    if (!last || found.start >= lastEnd) apart.push(found);
    else last.value += found.value.slice(lastEnd - found.start);
  }
  return apart;
}

import type { Secret } from "../record/secret.ts";
import { mapStrings } from "./mask-data.ts";
import { PLACEHOLDER } from "./placeholder.ts";

/** A copy with the real values. For a model's text, `whyMisplaced` must have found nothing first. */
export function unmask<Data>(data: Data, secrets: readonly Secret[]): Data {
  if (secrets.length === 0) return data;
  const values = new Map(secrets.map(({ placeholder, value }) => [placeholder, value]));
  return mapStrings(data, (text) => text.replace(PLACEHOLDER, (word) => values.get(word) ?? word));
}

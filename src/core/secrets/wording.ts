import { listed } from "../present/text.ts";
import type { Secret } from "../record/secret.ts";

const MOST_NAMED = 5;

/** Stands for what a model's code showed, where that was made from a secret. */
export const DERIVED = "<hidden: made from a secret>";

/** What the same code showed on the masked tree is still of use to whoever must mend it. */
export function derivedBeside(masked: string | undefined): string {
  return masked ? `${DERIVED} (with placeholders: ${masked})` : DERIVED;
}

export function placeOfSecret({ place }: Secret): string {
  return place ? `${place.path}:${place.line}` : "the request";
}

/** A sentence on what is masked, without the values. Undefined when nothing is. */
export function maskedSentence(secrets: readonly Secret[]): string | undefined {
  const masked = secrets.filter(({ unmasked }) => !unmasked);
  if (masked.length === 0) return undefined;
  const names = masked.map((secret) => `${secret.name} (${placeOfSecret(secret)})`);
  return `Masked for models, agents and links: ${listed(names, MOST_NAMED)}.`;
}

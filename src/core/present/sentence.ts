import { inlineCode, oneLine } from "./text.ts";
import { proposalName } from "./wording.ts";

/**
 * A piece of a sentence. The page draws each its own way, and `asText` writes them for everyone else.
 * A string is the product's own words, in which the only Markdown is `code`.
 */
export type Part =
  | string
  | { strong: string }
  /** The words of a user or a model. */
  | { quote: string }
  | { proposal: string }
  /** A test's id, or with `on` the result of that proposal on it. */
  | { test: string; on?: string }
  /** What a test feeds to the code. */
  | { input: string }
  /** What code did, or should do. */
  | { value: string };

export type Sentence = Part[];

/** Builds a sentence from a template. A part that is false or absent is left out. */
export function words(
  texts: TemplateStringsArray,
  ...parts: (Part | Sentence | false | null | undefined)[]
): Sentence {
  return texts.flatMap((text, index) => [text, parts[index] || []].flat());
}

/** "P1, P2 and P3". */
export function proposalList(ids: string[]): Sentence {
  return new Intl.ListFormat("en-GB")
    .formatToParts(ids)
    .map(({ type, value }) => (type === "element" ? { proposal: value } : value));
}

export function asText(sentence: Sentence): string {
  return sentence.map(partAsText).join("").trim();
}

function partAsText(part: Part): string {
  if (typeof part === "string") return part;
  if ("strong" in part) return part.strong;
  if ("quote" in part) return oneLine(part.quote, 300);
  if ("proposal" in part) return proposalName(part.proposal);
  if ("test" in part) return part.test;
  if ("value" in part) return oneLine(part.value, 120);
  return part.input.trim() ? inlineCode(oneLine(part.input, 80)) : "no input";
}

import type { Entry, Example } from "../../record/intake.ts";

/** What is known of a case when its examples are read. */
export interface Setting {
  language: string;
  entry: Entry;
  /** What the user's code or stub defines, besides the entry. */
  names?: string[];
  /** In a bug report "f(2) gives 5" says what happens, and not what should. */
  reportsBug?: boolean;
}

/** What one reader made of a stretch of the text. */
export interface Finding {
  start: number;
  end: number;
  examples: Example[];
  /** It looks like an example, and could not be read with certainty. */
  doubtful?: boolean;
}

/** Reading stops here, which bounds the work and the size of a case. */
export const MAX_EXAMPLES = 300;

/** The words of the same sentence before an offset. */
export function leadOf(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - 120), at);
  // A line that ends with a colon introduces the next one.
  const joined = before.replace(/:\s*(?:```\w*\s*)?(?:[-*] *|>>> )?$/, ": ");
  return joined.split(/[.;!?]\s|\n/).at(-1) ?? "";
}

/** The text with what has been read turned to spaces, so that offsets hold for the next reader. */
export function without(text: string, findings: Finding[]): string {
  let rest = "";
  for (const { start, end } of findings) {
    rest += text.slice(rest.length, start);
    rest += text.slice(rest.length, end).replace(/[^\n]/g, " ");
  }
  return rest + text.slice(rest.length);
}

/** The user's words, on one line and without markup. */
export function wordsOf(text: string, start: number, end: number): string {
  return text.slice(start, end).replaceAll("`", "").replace(/\s+/g, " ").trim();
}

/** Lines count from 1 and include both ends. */
export type LineRange = [first: number, last: number];

/** A statement, or the header of a clause or a function, as coverage sees it. */
export interface Step {
  /** A line belongs to the smallest step that holds it, and of equals to the later. */
  holds: LineRange;
  /** It ran if any of these lines did. */
  runs: LineRange;
  /** It runs when something is called, and not when its file is loaded. */
  isCalled: boolean;
  /** The line before which a new statement would run just when this step does. */
  insertAt?: number;
}

export interface Steps {
  /** The file's lines without comments, documentation and types. */
  code: string[];
  steps: Step[];
}

/** The text with spaces over these ranges. Every line stays in place. */
export function blanked(source: string, ranges: { from: number; to: number }[]): string {
  const letters = source.split("");
  for (const { from, to } of ranges) {
    for (let at = from; at < Math.min(to, letters.length); at++) {
      if (letters[at] !== "\n") letters[at] = " ";
    }
  }
  return letters.join("");
}

export function startsLine(source: string, offset: number): boolean {
  return source.slice(source.lastIndexOf("\n", offset - 1) + 1, offset).trim() === "";
}

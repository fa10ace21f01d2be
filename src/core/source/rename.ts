import { replaceRanges } from "./lines.ts";

/** A place that names a variable. */
export interface Mention {
  name: string;
  from: number;
  to: number;
}

export function renamed(
  source: string,
  mentions: Mention[],
  before: string,
  after: string,
): string {
  const places = mentions.filter(({ name }) => name === before);
  return replaceRanges(
    source,
    places.map(({ from, to }) => ({ from, to, text: after })),
  );
}

/** The documentation of one definition. It is empty where there is none. */
export interface Documentation {
  owner: string;
  from: number;
  text: string;
  /** What takes its place, to make it hold the given text. */
  holding(text: string): string;
}

/** A source file with another version's documented examples. A definition that only one version has keeps its own examples. */
export function withExamplesOf(
  source: string,
  other: string,
  documentationIn: (source: string) => Documentation[],
  examplesIn: (text: string) => string,
): string {
  const theirs = Map.groupBy(documentationIn(other), ({ owner }) => owner);
  let result = "";
  let end = 0;
  for (const own of documentationIn(source)) {
    const text = theirs.get(own.owner)?.shift()?.text ?? own.text;
    if (examplesIn(text) === examplesIn(own.text)) continue;
    result += source.slice(end, own.from) + own.holding(text);
    end = own.from + own.text.length;
  }
  return result + source.slice(end);
}

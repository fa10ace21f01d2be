const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const PART = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+/gu;
const FILLER = new Set(
  (
    "the and for with that this from when then should would could but not are was has have does " +
    "add fix bug make new use also into than its can test assert self import return def function " +
    "const let equal expect error file line please wrong instead"
  ).split(" "),
);

export function identifiersIn(text: string): Set<string> {
  return new Set(text.match(IDENTIFIER));
}

/** Stems, so that "parsing dates" finds `parse_date` and `parseDate`. */
function wordsIn(text: string): Set<string> {
  const words = new Set<string>();
  for (const part of new Set(text.match(PART))) {
    const word = part.toLowerCase();
    const stem = word.replace(/(?<=.{3})(ing|ed|es|e|s)$/, "");
    if (word.length >= 3 && !FILLER.has(word) && !FILLER.has(stem)) words.add(stem);
  }
  return words;
}

/** Weighs the words of a query by how few files hold them. */
export class WordWeights {
  readonly #holders: Map<string, number>;
  #files = 0;

  constructor(query: string) {
    this.#holders = new Map([...wordsIn(query)].map((word) => [word, 0]));
  }

  found(text: string): string[] {
    return [...wordsIn(text)].filter((word) => this.#holders.has(word));
  }

  /** Counts a file in, and gives the words of the query that it holds. */
  count(text: string): string[] {
    const found = this.found(text);
    this.#files += 1;
    for (const word of found) this.#holders.set(word, (this.#holders.get(word) ?? 0) + 1);
    return found;
  }

  /** From 0 to 1: how much these words hold of all that the query shares with the files. */
  share(words: string[]): number {
    const sum = (some: string[]): number =>
      some.reduce((total, word) => total + this.#weight(word), 0);
    return sum(words) / (sum([...this.#holders.keys()]) || 1);
  }

  #weight(word: string): number {
    const holders = this.#holders.get(word);
    return holders ? Math.log(1 + this.#files / holders) : 0;
  }
}

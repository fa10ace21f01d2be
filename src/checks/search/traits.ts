import {
  childrenOf,
  lengthOf,
  numberIn,
  type Sequence,
  type Value,
} from "../../languages/value.ts";

/** The values that the seeds have in one place, by kind. */
export interface Samples {
  numbers: number[];
  texts: string[];
  characters: string[];
  sequences: Sequence[];
  hasFixedLength: boolean;
  hasFixedKeys: boolean;
  samples: Value[];
  /** The place is in a collection, and so holds data rather than a count or a size. */
  isItem: boolean;
}

/** Something that all the seeds may have in common. */
export interface Trait {
  /** Null where the value is not of the kind that the trait is about. */
  holds(value: Value, samples: Samples): boolean | null;
  /** Whether seeds that all have it can hardly have it by chance. */
  isEvident?(samples: Samples): boolean;
}

type Test<Subject> = (subject: Subject, samples: Samples) => boolean | null;

function ofNumber(test: Test<number>): Trait["holds"] {
  return (value, samples) =>
    numberIn(value) === null ? null : test(numberIn(value) ?? 0, samples);
}

function ofText(test: Test<string>): Trait["holds"] {
  return (value, samples) => (value.kind === "string" ? test(value.text, samples) : null);
}

function ofItems(test: Test<Value[]>): Trait["holds"] {
  return (value, samples) => (value.kind === "sequence" ? test(value.items, samples) : null);
}

export function isAscending(items: Value[]): boolean | null {
  const numbers = items.map(numberIn).filter((number) => number !== null);
  if (numbers.length < Math.max(2, items.length)) return null;
  return numbers.every((number, index) => number >= (numbers[index - 1] ?? number));
}

function isBalanced(text: string): boolean | null {
  let depth = 0;
  for (const character of text) {
    if ("([{".includes(character)) depth++;
    if (")]}".includes(character) && --depth < 0) return false;
  }
  return /[([{]/.test(text) ? depth === 0 : null;
}

function classOf(character: string): string {
  return character.replace(/[a-z]/, "a").replace(/[A-Z]/, "A").replace(/\d/, "0");
}

/** `2024-01-05` and `1999-12-31` have one format. */
function formatOf(text: string): string {
  return text.replace(/\d+/g, "0").replace(/[a-z]+/gi, "a");
}

/** So many samples from so few values that there are likely no others. */
function isClosed(samples: (string | number)[]): boolean {
  const distinct = new Set(samples).size;
  return distinct <= 5 && samples.length >= 4 * Math.max(2, distinct);
}

const always = (): boolean => true;

export const TRAITS: Trait[] = [
  { holds: ofNumber((number) => number >= 0), isEvident: ({ isItem }) => !isItem },
  { holds: ofNumber((number) => number !== 0) },
  {
    holds: ofNumber((number, { numbers }) => {
      return Math.abs(number) <= 3 * Math.max(...numbers.map(Math.abs)) + 10;
    }),
  },
  {
    holds: ofNumber((number, { numbers }) => !isClosed(numbers) || numbers.includes(number)),
    isEvident: always,
  },
  { holds: (value) => (lengthOf(value) === null ? null : lengthOf(value) !== 0) },
  {
    holds: ofText((text, { characters }) => {
      return !isClosed(characters) || Array.from(text).every((each) => characters.includes(each));
    }),
    isEvident: ({ characters }) => !/[a-z]/i.test(characters.join("")),
  },
  {
    holds: ofText((text, { characters }) => {
      const classes = new Set([...new Set(characters)].map(classOf));
      return Array.from(text).every((each) => classes.has(classOf(each)));
    }),
  },
  {
    holds: (value, { hasFixedKeys, samples: [first = value] }) =>
      hasFixedKeys && value.kind === "mapping" ? lengthOf(value) === lengthOf(first) : null,
    isEvident: always,
  },
  { holds: ofText((text) => text === text.trim() && !text.includes("  ")) },
  {
    holds: ofText((text, { texts: [first = ""] }) => {
      return /0.*0/.test(formatOf(first)) ? formatOf(text) === formatOf(first) : null;
    }),
    isEvident: ({ texts }) => texts.length >= 3,
  },
  { holds: ofText((text) => text.length === 1), isEvident: ({ texts }) => texts.length >= 4 },
  { holds: ofText(isBalanced), isEvident: ({ texts }) => texts.length >= 4 },
  {
    holds: ofItems(isAscending),
    isEvident: ({ sequences }) => sequences.filter(({ items }) => items.length >= 4).length >= 3,
  },
  {
    holds: ofItems((items, { sequences, hasFixedLength }) => {
      const isFixed = hasFixedLength || sequences.length >= 3;
      return isFixed ? items.length === sequences[0]?.items.length : null;
    }),
    isEvident: ({ hasFixedLength }) => hasFixedLength,
  },
  {
    holds: ofItems((items) => {
      const rows = items.filter(({ kind }) => kind === "sequence");
      return rows.length < 2 ? null : new Set(rows.map((row) => childrenOf(row).length)).size === 1;
    }),
    isEvident: always,
  },
];

export type Relation = (first: Value, second: Value) => boolean | null;

function compared(
  test: (first: number, second: number) => boolean,
): (first: number | null, second: number | null) => boolean | null {
  return (first, second) => (first === null || second === null ? null : test(first, second));
}

export const sameLength: Relation = (first, second) =>
  first.kind === second.kind
    ? compared((a, b) => a === b)(lengthOf(first), lengthOf(second))
    : null;

/** What may hold between two arguments: equal lengths, a low and a high, an index into a list. */
export const RELATIONS: Relation[] = [
  sameLength,
  (first, second) => compared((a, b) => a <= b)(numberIn(first), numberIn(second)),
  (first, second) => compared((a, b) => a <= b)(numberIn(first), lengthOf(second)),
];

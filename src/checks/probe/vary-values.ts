import type { Random } from "../../core/random.ts";
import { between, oneOf, pick } from "../search/dice.ts";
import type { Hints } from "./hints.ts";

const TOKEN = /\d+|\p{L}+|\s+|[^]/gu;
const MARKS = [
  ..." -_.,:;/\\+*=%#?&@!|~^$'\"`()[]{}<>\n\t0aZe".split(""),
  "  ",
  "\r\n",
  "é",
  "İ",
  "ß",
  "中",
  "😀",
  "\u0301",
  "\u00a0",
  "\0",
];
const DIGITS = [
  "0",
  "1",
  "00",
  "01",
  "9",
  "10",
  "60",
  "99",
  "100",
  "999",
  "1000",
  "1024",
  "1.5",
  "0.0",
  "-1",
  "1e3",
  "0x1f",
  "2147483648",
  "9007199254740993",
  "99999999999999999999",
];

export interface Sources {
  hints: Hints;
  /** What other tests give in the same position. */
  siblings: string[];
  random: Random;
}

function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/** A text that the changed code may treat in a way of its own. */
function hinted({ hints: { near, around }, siblings, random }: Sources): string {
  const whole =
    oneOf<string | undefined>(random, pick(random, MARKS), [
      () => pick(random, near.texts),
      () => pick(random, near.texts),
      () => pick(random, near.texts),
      () => pick(random, around.texts),
      () => pick(random, siblings),
      () => pick(random, near.numbers)?.toString(),
      () => pick(random, MARKS),
      () => pick(random, MARKS),
    ]) ?? "";
  return (random() < 0.35 ? pick(random, tokensOf(whole)) : whole) ?? "";
}

export function varyText(text: string, sources: Sources): string {
  const { random, siblings, hints } = sources;
  const tokens = tokensOf(text);
  const at = between(random, 0, Math.max(0, tokens.length - 1));
  const token = tokens[at] ?? "";
  const gap = pick(random, [0, tokens.length, at, at]) ?? 0;
  const edited = (start: number, count: number, ...added: string[]): string =>
    tokens.toSpliced(start, count, ...added).join("");
  const numeric = pick(
    random,
    [...tokens.keys()].filter((index) => /\d/.test(tokens[index] ?? "")),
  );
  const renumbered = (): string | undefined => {
    if (numeric === undefined) return undefined;
    const varied =
      random() < 0.5
        ? pick(random, DIGITS)
        : `${varyNumber(Number(tokens[numeric]), false, sources)}`;
    return edited(numeric, 1, varied ?? "");
  };
  const letter = between(random, 0, text.length);
  return oneOf(random, edited(gap, 0, hinted(sources)), [
    () => edited(gap, 0, hinted(sources)),
    () => edited(gap, 0, hinted(sources)),
    () => edited(at, 1, hinted(sources)),
    () => edited(at, 1, hinted(sources)),
    () => text.slice(0, letter) + hinted(sources) + text.slice(letter),
    () => hinted(sources),
    () => pick(random, hints.near.texts),
    () => edited(at, between(random, 1, 3)),
    () =>
      pick(random, [
        text.slice(0, letter),
        text.slice(letter),
        "",
        text.slice(0, letter) + text.slice(letter + 1),
      ]),
    () => edited(at, 0, ...tokens.slice(at, at + between(random, 1, 4))),
    () => edited(at, 1, token === token.toUpperCase() ? token.toLowerCase() : token.toUpperCase()),
    () =>
      pick(random, [
        text.toUpperCase(),
        text.toLowerCase(),
        text.replace(/\p{L}/u, (it) => it.toUpperCase()),
      ]),
    () =>
      edited(
        at,
        tokens.length,
        ...tokensOf(pick(random, siblings) ?? "").slice(pick(random, [0, at])),
      ),
    () =>
      text +
      (pick(random, [",", ", ", " ", "\n", ";"]) ?? "") +
      (pick(random, [text, ...siblings]) ?? ""),
    () => (text.length < 40 ? text.repeat(between(random, 2, 12)) : undefined),
    renumbered,
    renumbered,
  ]);
}

export function varyPair(one: string, other: string, sources: Sources): [string, string] {
  const { random } = sources;
  const added = random() < 0.5 ? hinted(sources) : (pick(random, ["a", "x", "1", "/", " "]) ?? "");
  const echoed = random() < 0.3 ? added.toUpperCase() : added;
  const shared =
    pick(
      random,
      tokensOf(one).filter((token) => other.includes(token)),
    ) ?? "";
  return oneOf<[string, string]>(
    random,
    [one, one],
    [
      () => [one + added, other + echoed],
      () => [added + one, echoed + other],
      () => [one.replace(shared, () => added), other.replace(shared, () => echoed)],
      () => [
        one.replace(shared, () => shared + added),
        other.replace(shared, () => shared + echoed),
      ],
      () => [one, varyText(one, sources)],
      () => [one, one + added],
      () => [one.slice(0, 1), pick(random, [one, other])?.slice(0, between(random, 1, 2)) ?? ""],
      () => undefined,
    ],
  );
}

export function varyNumber(
  value: number,
  isFloat: boolean,
  { hints, random }: Omit<Sources, "siblings">,
): number {
  const step = pick(random, [0, 1, -1]) ?? 0;
  const round =
    pick(random, [
      10 ** between(random, 1, 12),
      1000 ** between(random, 1, 6),
      1024 ** between(random, 1, 5),
      2 ** between(random, 1, 16),
    ]) ?? 0;
  const near = (numbers: number[]): number | undefined => {
    const number = pick(random, numbers);
    return number === undefined ? undefined : number + step;
  };
  const whole = oneOf(random, value + 1, [
    () => near(hints.near.numbers),
    () => near(hints.near.numbers),
    () => near(hints.around.numbers),
    () => pick(random, [0, 0, 1, -1]),
    () => between(random, 0, 12),
    () => between(random, 0, 130),
    () => value + (step || 2),
    () => -value,
    () => round + step,
    () => round * (pick(random, [0.9995, 0.99999, 0.995, 1.5, 9.95, 99.95, 10, 100]) ?? 1),
    () => value * (pick(random, [2, 10, 100, 1000, 0.5, 0.1]) ?? 1),
    () => Math.round(10 ** (random() * 10)),
  ]);
  if (!isFloat) return Math.trunc(whole);
  return oneOf(random, whole, [
    () => whole,
    () => whole,
    () => whole + (pick(random, [0.5, -0.5, 0.05, 0.005, -0.001, -1e-9, 0.999]) ?? 0),
    () => Number((whole * random()).toPrecision(between(random, 1, 6))),
    () => whole / 10 ** between(random, 1, 12),
    () => whole * 10 ** between(random, 10, 35),
  ]);
}

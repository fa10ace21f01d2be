import { hashText } from "../../core/hash.ts";
import { clipped } from "../../core/present/text.ts";
import type { Cell } from "../../core/record/evidence.ts";
import type { Sight } from "../../languages/prober.ts";

const KINDS = new Set([
  "literal",
  "items",
  "text",
  "nothing",
  "opaque",
  "raises",
  "crashes",
  "hangs",
]);
const UNESCAPED: Record<string, string> = { t: "\t", n: "\n", r: "\r" };
const SHOWN_CHARACTERS = 1000;
const LEAD = 80;
const ROUNDING = 1e-9;
const TEXT_OR_NUMBER = /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[A-Za-z_]\w*|-?\d+(\.\d+)?(e[-+]?\d+)?/g;

export function fieldsIn(log: string): string[][] {
  // The last line is empty, or was cut off.
  return log
    .split("\n")
    .slice(0, -1)
    .map((line) =>
      line
        .split("\t")
        .map((field) =>
          field.replace(/\\(.)/g, (_, letter: string) => UNESCAPED[letter] ?? letter),
        ),
    );
}

/** By a probe's number. One whose runs disagree, or that failed in the test's own code, has none. */
export function sightsIn(log: string): Map<number, Sight> {
  const sights = new Map<number, Sight>();
  for (const [id, runs] of Map.groupBy(fieldsIn(log), ([number]) => Number(number))) {
    const [, kind = "", marks = "", shown = "", text = "", awaited] = runs[0] ?? [];
    const isSteady = runs.every((run) => run[1] === kind && run[3] === shown && run[4] === text);
    if (!isSteady || !KINDS.has(kind)) continue;
    const ids = marks
      .split(",")
      .filter(Boolean)
      .map(Number)
      .sort((a, b) => a - b);
    sights.set(id, {
      kind: kind as Sight["kind"],
      shown,
      text,
      isAwaited: Boolean(awaited),
      marks: ids,
    });
  }
  return sights;
}

export function isError({ kind }: Sight): boolean {
  return kind === "raises" || kind === "crashes";
}

export function isAccident({ kind }: Sight): boolean {
  return kind === "crashes" || kind === "hangs";
}

/** It gave something that would have shown a difference. */
export function isTelling({ kind }: Sight): boolean {
  return kind === "literal" || kind === "items" || kind === "text" || kind === "raises";
}

/** The value with `round` applied to each number that is in no text. */
function withNumbers(
  { shown }: Sight,
  round: (number: number, isFloat: boolean) => string,
): string {
  return shown.replace(TEXT_OR_NUMBER, (token) =>
    /^-?\d/.test(token) ? round(Number(token), /[.e]/.test(token)) || token : token,
  );
}

/** Adding the same numbers in another order moves a float's last digits. */
function isNear(one: Sight, other: Sight): boolean {
  const [own, theirs] = [one, other].map((sight) => {
    const numbers: { number: number; isFloat: boolean }[] = [];
    const rest = withNumbers(sight, (number, isFloat) => `${numbers.push({ number, isFloat })}`);
    return { rest, numbers };
  });
  const pairs = own?.numbers.map((each, at) => [each, theirs?.numbers[at] ?? each] as const) ?? [];
  const hasFloat = pairs.some(([first, second]) => first.isFloat || second.isFloat);
  return (
    own?.rest === theirs?.rest &&
    (hasFloat || one.shown === other.shown) &&
    pairs.every(([first, second]) => {
      const room = first.isFloat || second.isFloat ? ROUNDING : 0;
      return (
        Math.abs(first.number - second.number) <= room * Math.max(1e-3, Math.abs(first.number))
      );
    })
  );
}

/** The names of a printed structure's fields are no behaviour, since they may be private. */
function fieldsOf({ kind, shown }: Sight): string {
  return kind === "text"
    ? [
        ...new Set(
          shown.replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g, "").match(/\b[a-z_]\w*(?=: )/g),
        ),
      ]
        .sort()
        .join()
    : "";
}

/** With `isExact`, the words of an error that both meant count too. Two accidents never differ. */
export function differ(one: Sight, other: Sight, isExact: boolean): boolean {
  if (isAccident(one) && isAccident(other)) return false;
  if (isError(one) && isError(other)) {
    const areMeant = one.kind === "raises" && other.kind === "raises";
    return one.shown !== other.shown || (isExact && areMeant && one.text !== other.text);
  }
  if (one.kind === "opaque" || other.kind === "opaque") {
    const known = one.kind === "opaque" ? other : one;
    const isPlainer = known.kind === "nothing" || known.kind === "hangs" || isError(known);
    return (
      isPlainer ||
      (known.kind === "literal" && known.shown.length < 100) ||
      (/\berror\(/.test(known.shown) && known.kind === "text")
    );
  }
  const [own, theirs] = [fieldsOf(one), fieldsOf(other)];
  if (own && theirs && own !== theirs && one.shown[0] === other.shown[0]) return false;
  // A caller of the original can tell 2 from 2.0.
  const [whole, theirWhole] = [one, other].map(({ shown }) => shown.replace(/\.0\b/g, ""));
  return (
    (isExact && one.shown !== other.shown && whole === theirWhole) ||
    isError(one) !== isError(other) ||
    !isNear(one, other) ||
    (one.kind === "items") !== (other.kind === "items")
  );
}

/** `==` would take the two for equal: they differ only in order, or in the types of their numbers. */
export function lookAlike(one: Sight, other: Sight): boolean {
  const loosely = ({ shown }: Sight): string =>
    Array.from(
      shown
        .replace(/\.0\b/g, "")
        .replace(/\bTrue\b/g, "1")
        .replace(/\bFalse\b/g, "0"),
    )
      .sort()
      .join("");
  if (isError(one) || isError(other)) return one.shown === other.shown;
  return (
    loosely(one) === loosely(other) &&
    /[{\d]|True|False/.test(one.shown.replace(/^(["']).*\1$/s, ""))
  );
}

export function cellOf(sight: Sight | undefined): Cell {
  if (!sight) return { status: "blocked", behaviour: {}, key: null, ms: 0, blockedBy: "test" };
  const { kind, shown, text } = sight;
  if (kind === "hangs") return { status: "timeout", behaviour: {}, key: null, ms: 0 };
  if (isError(sight)) {
    const exception = { type: shown, message: text, frames: [], deliberate: kind === "raises" };
    return { status: "crash", behaviour: { exception }, key: `!${shown}`, ms: 0 };
  }
  const value = clipped(kind === "items" ? `an iterator of ${shown}` : shown, SHOWN_CHARACTERS);
  const rounded = withNumbers(sight, (number, isFloat) =>
    isFloat ? `${Number(number.toPrecision(9))}` : "",
  );
  const key = kind === "opaque" ? "opaque" : hashText(rounded).slice(0, 16);
  return { status: "ran", behaviour: { value }, key, ms: 0 };
}

/** Two long values are shown from just before the place where they part. */
export function cellsOf(one: Sight, other: Sight): { before: Cell; after: Cell } {
  let shared = 0;
  while (shared < one.shown.length && one.shown[shared] === other.shown[shared]) shared++;
  const cut = (sight: Sight): Cell => {
    const cell = cellOf(sight);
    if (shared < LEAD || cell.behaviour.value === undefined) return cell;
    return {
      ...cell,
      behaviour: { value: clipped(`…${sight.shown.slice(shared - LEAD / 2)}`, SHOWN_CHARACTERS) },
    };
  };
  return { before: cut(one), after: cut(other) };
}

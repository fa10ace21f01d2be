import { lengthOf, numberIn, type Value } from "../../languages/value.ts";
import type { Language, RunnableBody } from "../../languages/language.ts";
import { bodyOf, type Input } from "../search/seeds.ts";

/** Distinct and unordered, ascending, and all alike: most code leaves early on some, few on all. */
const FILLINGS = ["(i * 7919 % 1000003 + 1000)", "(i + 1000)", "(1000)"];
/** Small steps first, for code whose time is exponential. */
const SMALL_SIZES = [2, 4, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 32, 40, 50, 64];
const LENGTHS = [...SMALL_SIZES, ...Array.from({ length: 11 }, (_, step) => 125 * 2 ** step)];
/** Code that looks for a divisor leaves early on any number but a prime. */
const NUMBERS = [
  ...SMALL_SIZES,
  ...Array.from({ length: 27 }, (_, step) => primeFrom(125 * 2 ** step)),
];

/** One way to make a call's work grow. */
export interface Growth {
  scale: string;
  sizes: number[];
  /** A call that gives a list of figures, and stops at the first size that takes `enoughMs`. */
  probe(unit: "ms" | "kb", sizes: number[], enoughMs: number): RunnableBody;
}

/** The ways in which an input can grow. The last repeats the call, for code that is never slow. */
export function growthsOf(input: Input, names: string[], language: Language): Growth[] {
  const { idioms } = language;
  const { values } = input;
  const sample = bodyOf(input);
  if (!idioms || sample.form !== "call") return [];
  const callWith = (parts: Value[]): string => {
    const body = input.template.fill(parts);
    return body.form === "call" ? body.call : "";
  };
  const growth = (scale: string, sizes: number[], parts: Value[], call: string): Growth => {
    const build = idioms.lambda("n", `[${parts.map((part) => language.write(part)).join(", ")}]`);
    const rest = `${build}, ${idioms.lambda("__given, n", call)}`;
    const setup = `${sample.setup ?? ""}\n${idioms.probe}`;
    return {
      scale,
      sizes,
      probe: (unit, some, enoughMs) => {
        return {
          form: "call",
          setup,
          call: `__probe("${unit}", [${some.join()}], ${enoughMs}, ${rest})`,
        };
      },
    };
  };

  const item = (value: Value, number: string): Value => {
    if (value.kind === "string") return code(idioms.word(number));
    if (value.kind === "integer" || value.kind === "float") return code(number);
    if (value.kind === "sequence") {
      return { ...value, items: value.items.map((each, at) => item(each, `(${number} + ${at})`)) };
    }
    if (value.kind !== "mapping") return value;
    return { ...value, entries: value.entries.map(([key, each]) => [key, item(each, number)]) };
  };
  const grown = (value: Value, number: string): Value => {
    const written = (part: Value): string => language.write(item(part, number));
    if (value.kind === "string") {
      const [gap] = /[ ,\n]/.exec(value.text) ?? [];
      const word = `${idioms.word(number)} + ${JSON.stringify(gap)}`;
      return code(idioms.text(gap ? word : idioms.letter(number)));
    }
    if (value.kind === "sequence" && value.items[0]) {
      const list = idioms.list(written(value.items[0]));
      return code(value.type === "list" ? list : idioms.collect(value.type, list));
    }
    const [entry] = value.kind === "mapping" && !value.name ? value.entries : [];
    if (!entry || value.kind !== "mapping") return value;
    return code(idioms.collect(value.type, idioms.list(`[${entry.map(written).join(", ")}]`)));
  };

  const given = callWith(values.map((_, index) => code(`__given[${index}]`)));
  const places = sample.setup ? [] : [...values.entries()];
  const nameOf = ([index]: [number, Value]): string => names[index] ?? `argument ${index + 1}`;
  const collections = places.filter(([, value]) => lengthOf(value));
  const groups =
    collections.length > 1 ? [collections, ...collections.map((each) => [each])] : [collections];
  const byLength = groups.flatMap((group) =>
    (group.length > 0 ? FILLINGS : []).map((filling) => {
      const grows = new Set(group.map(([index]) => index));
      const parts = values.map((value, index) =>
        grows.has(index) ? grown(value, filling) : value,
      );
      return growth(`the length of ${group.map(nameOf).join(" and ")}`, LENGTHS, parts, given);
    }),
  );
  const byNumber = places
    .filter(([, value]) => value.kind === "integer")
    .map((place) => growth(nameOf(place), NUMBERS, values.with(place[0], code("n")), given));
  const varied = values.map((value) => (numberIn(value) === null ? value : item(value, "(i + 1)")));
  return [
    ...byLength.slice(0, 9),
    ...byNumber.slice(0, 3),
    growth("the number of calls", LENGTHS, [], idioms.list(callWith(varied))),
  ];
}

function code(text: string): Value {
  return { kind: "atom", text };
}

function primeFrom(number: number): number {
  for (let divisor = 2; divisor * divisor <= number; divisor++) {
    if (number % divisor === 0) return primeFrom(number + 1);
  }
  return number;
}

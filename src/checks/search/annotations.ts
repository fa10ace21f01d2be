import type { Random } from "../../core/random.ts";
import type { Mapping, Value } from "../../languages/value.ts";
import type { Parameter } from "../../languages/language.ts";
import { between, pick } from "./dice.ts";

const WORDS = ["a", "abc", "level", "Hello World", "one two two", "x1y2"];

/** Names that say a type by convention. A name that could mean several is left out. */
const CONVENTIONS: [name: RegExp, type: string][] = [
  [/^([nmk]|num|number|count|size|limit|year)$/i, "int"],
  [/^(s[12]?|str|string|text|txt|word|sentence)$/i, "str"],
  [/^(xs|nums|numbers|arr|array|lst)$/i, "list[int]"],
  [/^(words|strings|strs)$/i, "list[str]"],
];

export function typeOf({ name, type }: Parameter): string | undefined {
  return type ?? CONVENTIONS.find(([pattern]) => pattern.test(name))?.[1];
}

/** Splits at a separator that is outside all brackets. */
export function splitOutside(text: string, separators: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of text.match(/"[^"\n]*"|'[^'\n]*'|=>|[^]/g) ?? []) {
    if ("[<({".includes(token)) depth++;
    if ("]>)}".includes(token) && --depth < 0) break;
    if (separators.includes(token) && depth === 0) parts.push("");
    else parts.push(`${parts.pop()}${token}`);
  }
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}

/**
 * Some value of a type written in Python or TypeScript, or null for a type that is not plain data.
 * Beyond those, `dict{a: int}` and `Point{x: int}` are records, and code in backticks is itself.
 */
export function exampleOf(annotation: string, random: Random): Value | null {
  if (annotation.startsWith("`")) return { kind: "atom", text: annotation.slice(1, -1) };
  const choices = splitOutside(annotation.replace(/^Literal\[(.*)\]$/, unionOf), "|");
  const literal = pick(random, choices.filter(isQuoted));
  if (literal) return { kind: "string", text: literal.slice(1, -1) };
  const type = (choices[0] ?? "").replace(/^(typing\.|readonly )/, "");
  const [, maker, fields] = /^(\w*)\{(.*)\}$/s.exec(type) ?? [];
  if (fields !== undefined) return recordOf(maker, fields, random);

  const [, name = "", inside = ""] = type.endsWith("[]")
    ? ["", "list", type.slice(0, -2).replace(/^\((.*)\)$/, "$1")]
    : (/^(\w*)(?:[[<](.*)[\]>])?$/s.exec(type) ?? []);
  const [first = "", second = ""] = splitOutside(inside, ",");
  const several = (): string[] =>
    Array.from({ length: between(random, 1, 5) }, () => first || "int");

  switch (name.toLowerCase()) {
    case "int":
    case "number":
      return { kind: "integer", text: String(between(random, 1, 12)) };
    case "bigint":
      return { kind: "bigint", text: String(between(random, 1, 12)) };
    case "float":
      return { kind: "float", text: String(between(random, 1, 40) / 4) };
    case "str":
    case "string":
      return { kind: "string", text: pick(random, WORDS) ?? "" };
    case "bool":
    case "boolean":
      return { kind: "boolean", text: String(random() < 0.5) };
    case "optional":
    case "union":
      return exampleOf(first, random);
    case "list":
    case "array":
    case "readonlyarray":
    case "sequence":
    case "iterable":
      return sequenceOf("list", several(), random);
    case "set":
      return sequenceOf("set", several(), random);
    case "tuple":
    case "": {
      if (!inside) return null;
      const types = second === "..." ? several() : splitOutside(inside, ",");
      return sequenceOf(name ? "tuple" : "list", types, random);
    }
    case "dict":
    case "map":
    case "record": {
      const keys = several().map(() => exampleOf(first || "str", random));
      const distinct = new Map(keys.map((key) => [JSON.stringify(key), key]));
      const pairs = [...distinct.values()].map((key) => [key, exampleOf(second || "int", random)]);
      return mappingOf(name === "Record" ? "object" : "dict", pairs);
    }
    default:
      return null;
  }
}

function unionOf(_: string, listed: string): string {
  return splitOutside(listed, ",").join("|");
}

function isQuoted(type: string): boolean {
  return /^(["']).*\1$/.test(type);
}

function recordOf(maker: string | undefined, fields: string, random: Random): Value | null {
  const pairs = splitOutside(fields, ",;\n").flatMap((field): (Value | null)[][] => {
    const [, text, type = ""] = /^(?:readonly )?([\w$-]+)\??:(.*)/s.exec(field) ?? [];
    return text ? [[{ kind: "string", text }, exampleOf(type.trim(), random)]] : [];
  });
  return maker === "dict" ? mappingOf("dict", pairs) : mappingOf("object", pairs, maker);
}

function mappingOf(type: Mapping["type"], pairs: (Value | null)[][], name?: string): Value | null {
  const entries = pairs.flatMap(([key, item]): Mapping["entries"] =>
    key && item ? [[key, item]] : [],
  );
  return entries.length < pairs.length ? null : { kind: "mapping", type, name, entries };
}

function sequenceOf(type: string, annotations: string[], random: Random): Value | null {
  const items = annotations.map((annotation) => exampleOf(annotation, random));
  return items.every((item) => item !== null) ? { kind: "sequence", type, items } : null;
}

import type { Random } from "../../core/random.ts";
import type { Value } from "../batch/value.ts";
import type { Parameter } from "../languages/language.ts";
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
function splitOutside(text: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    if ("[<(".includes(character)) depth++;
    if ("]>)".includes(character)) depth--;
    if (character === separator && depth === 0) parts.push("");
    else parts.push(`${parts.pop()}${character}`);
  }
  return parts.map((part) => part.trim());
}

/** Some value of a type written in Python or TypeScript, or null for a type that is not plain data. */
export function exampleOf(annotation: string, random: Random): Value | null {
  const type = (splitOutside(annotation, "|")[0] ?? "").replace(/^(typing\.|readonly )/, "");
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
      const key = exampleOf(first || "str", random);
      const item = exampleOf(second || "int", random);
      const kind = name === "Record" ? "object" : "dict";
      return key && item && { kind: "mapping", type: kind, entries: [[key, item]] };
    }
    default:
      return null;
  }
}

function sequenceOf(type: string, annotations: string[], random: Random): Value | null {
  const items = annotations.map((annotation) => exampleOf(annotation, random));
  return items.every((item) => item !== null) ? { kind: "sequence", type, items } : null;
}

import { z } from "zod";

/**
 * A value as a runner encodes it, in any language. `nothing` is None or undefined, an `atom` is
 * told apart by its text alone, and a `cycle` counts the levels up to the value that it repeats.
 */
const Leaf = z.object({
  kind: z.enum([
    "nothing",
    "boolean",
    "integer",
    "bigint",
    "float",
    "string",
    "atom",
    "cycle",
    "opaque",
  ]),
  text: z.string(),
});
export type Leaf = z.infer<typeof Leaf>;

export interface Sequence {
  kind: "sequence";
  /** `list`, `tuple`, `set`, or a name of the language's own. */
  type: string;
  items: Value[];
}

export interface Mapping {
  kind: "mapping";
  type: "dict" | "object";
  /** An instance's class. It is shown, and never compared. */
  name?: string;
  entries: [Value, Value][];
}

export type Value =
  | Leaf
  | Sequence
  | Mapping
  /** A decimal or a fraction. */
  | { kind: "exact"; text: string; written: string }
  | { kind: "large"; digest: string; opening: Value };

export const Value: z.ZodType<Value> = z.lazy(() =>
  z.discriminatedUnion("kind", [
    Leaf,
    z.object({ kind: z.literal("sequence"), type: z.string(), items: z.array(Value) }),
    z.object({
      kind: z.literal("mapping"),
      type: z.enum(["dict", "object"]),
      name: z.string().optional(),
      entries: z.array(z.tuple([Value, Value])),
    }),
    z.object({ kind: z.literal("exact"), text: z.string(), written: z.string() }),
    z.object({ kind: z.literal("large"), digest: z.string(), opening: Value }),
  ]),
);

export function numberValue(number: number): Leaf {
  return { kind: Number.isSafeInteger(number) ? "integer" : "float", text: String(number) };
}

export function childrenOf(value: Value): Value[] {
  if (value.kind === "sequence") return value.items;
  return value.kind === "mapping" ? value.entries.flat() : [];
}

export function isOpaque(value: Value): boolean {
  return value.kind === "opaque" || childrenOf(value).some(isOpaque);
}

/** Equal for equal values, with floats rounded and whatever has no order sorted. */
export function canonical(value: Value): string {
  switch (value.kind) {
    case "integer":
      return value.text;
    case "float":
      return rounded(Number(value.text));
    case "exact":
      return value.text.replace(/^(-?\d+\.\d*?)0*$/, "$1").replace(/\.$/, "");
    case "large":
      return `large(${value.digest})`;
    case "sequence":
    case "mapping":
      return `${value.type}(${inOrder(value).map(canonical).join()})`;
    default:
      return value.kind + JSON.stringify(value.text);
  }
}

/** An opaque value equals nothing, not even itself. */
export function sameValue(first: Value, second: Value, isExact = false): boolean {
  if ("type" in first && "type" in second) {
    const others = inOrder(second);
    const parts = inOrder(first);
    if (first.type !== second.type || parts.length !== others.length) return false;
    return parts.every((part, index) => others[index] && sameValue(part, others[index], isExact));
  }
  if (isNumber(first) && isNumber(second) && [first.kind, second.kind].includes("float")) {
    const [one, other] = [numberOf(first.text), numberOf(second.text)];
    return isExact ? one === other : near(one, other);
  }
  return first.kind !== "opaque" && canonical(first) === canonical(second);
}

function isNumber(value: Value): value is Value & { text: string } {
  return value.kind === "integer" || value.kind === "float" || value.kind === "exact";
}

function numberOf(text: string): number {
  const [numerator, denominator = "1"] = text.split("/");
  return Number(numerator) / Number(denominator);
}

function inOrder(value: Sequence | Mapping): Value[] {
  if (value.kind === "sequence" && value.type !== "set") return value.items;
  const groups = value.kind === "mapping" ? value.entries : value.items.map((item) => [item]);
  return groups
    .map((group) => ({ group, order: group.slice(0, 1).map(canonical).join() }))
    .toSorted((first, second) => (first.order < second.order ? -1 : 1))
    .flatMap(({ group }) => group);
}

/** Six places for everyday sizes, three digits at least for tiny ones, and nine for huge ones. */
function near(first: number, second: number): boolean {
  if (!Number.isFinite(first) || !Number.isFinite(second)) return Object.is(first, second);
  const size = Math.max(Math.abs(first), Math.abs(second));
  const tolerance = Math.max(1e-12, Math.min(1e-6, size * 1e-3), size * 1e-9);
  return Math.abs(first - second) <= tolerance;
}

function rounded(number: number): string {
  const size = Math.abs(number);
  if (size < 1e-12) return "0";
  if (Number.isSafeInteger(number) || !Number.isFinite(number)) return String(number);
  if (size < 1e-3) return String(Number(number.toPrecision(4)));
  return String(Number(size < 1e3 ? number.toFixed(6) : number.toPrecision(10)));
}

export function numberIn(value: Value): number | null {
  const isNumber = value.kind === "integer" || value.kind === "float" || value.kind === "bigint";
  return isNumber ? Number(value.text) : null;
}

export function lengthOf(value: Value): number | null {
  if (value.kind === "string") return value.text.length;
  if (value.kind === "sequence") return value.items.length;
  return value.kind === "mapping" ? value.entries.length : null;
}

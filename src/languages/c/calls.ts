import { readLiteral } from "../compiled/literals.ts";
import { callsIn } from "../compiled/read.ts";
import type { RunnableBody, Signature } from "../language.ts";
import type { Report } from "../report.ts";
import { childrenOf, isOpaque, lengthOf, numberIn, type Value } from "../value.ts";
import { isLength, isResultLength, types } from "./types.ts";
import { RESULT_LENGTH } from "./write-test.ts";

const NOTATION = { name: "c", undress: types.undress };

function sizeOf(source = ""): number | null {
  const value = readLiteral(NOTATION, source);
  if (value?.kind === "string") return new TextEncoder().encode(value.text).length;
  return value && lengthOf(value);
}

/** An example gives an array alone, where the function also takes its length. */
export function withLengths(body: RunnableBody, signatures: Signature[]): RunnableBody {
  if (body.form !== "call") return body;
  const site = callsIn(NOTATION.name, body.call).find(({ text }) => text === body.call);
  const parameters = signatures.find(({ name }) => name === site?.callee)?.parameters ?? [];
  if (!site || site.given.length >= parameters.length) return body;

  const given = [...site.given];
  const last = parameters.length - 1;
  if (isResultLength(parameters, last)) given.push(`&${RESULT_LENGTH}`);
  for (const place of parameters.keys()) {
    const size = isLength(parameters, place) ? sizeOf(given[place - 1]) : null;
    if (size !== null && given.length < parameters.length) given.splice(place, 0, String(size));
  }
  const fits = given.length === parameters.length;
  return fits ? { ...body, call: `${site.callee}(${given.join(", ")})` } : body;
}

/** Why a call says nothing about the code, which cannot know that an array is shorter than it is told. */
export function whyInvalid(body: RunnableBody, signatures: Signature[]): string | undefined {
  if (body.form !== "call" || body.isUsers) return undefined;
  const isInvalid = callsIn(NOTATION.name, body.call).some(({ callee, given }) => {
    const parameters = signatures.find(({ name }) => name === callee)?.parameters ?? [];
    return given.some((source, place) => {
      const size = isLength(parameters, place) ? sizeOf(given[place - 1]) : null;
      // A string's terminator may be counted.
      const most = (size ?? Infinity) + Number(given[place - 1]?.startsWith('"'));
      return size !== null && (Number(source) > most || Number(source) < 0);
    });
  });
  return isInvalid ? "It gives an array a length that the array does not have." : undefined;
}

/** The expected value in the form that the call gave, where the language takes one for the other. */
function like(expected: Value, value: Value | undefined): Value {
  if (!value) return expected;
  if (expected.kind === "boolean" && value.kind !== "boolean") {
    const isTrue = value.kind !== "nothing" && numberIn(value) !== 0;
    return String(isTrue) === expected.text ? value : expected;
  }
  if (value.kind === "boolean" && expected.kind === "integer" && /^[01]$/.test(expected.text))
    return { kind: "boolean", text: String(expected.text === "1") };
  if (
    value.kind === "string" &&
    value.text.length === 1 &&
    numberIn(expected) === value.text.codePointAt(0)
  )
    return value;
  if (expected.kind !== "sequence") return expected;
  if (value.kind === "sequence") {
    const items = expected.items.map((item, at) => like(item, value.items[at]));
    return { ...expected, type: value.type, items };
  }
  if (value.kind !== "mapping" || expected.items.some((item) => lengthOf(item) !== 2))
    return expected;
  const entries = expected.items.flatMap((item): [Value, Value][] => {
    const [key, inner] = childrenOf(item);
    return key && inner ? [[key, inner]] : [];
  });
  return { kind: "mapping", type: "dict", entries };
}

/** The driver writes every float with an exponent. */
function tidied(value: Value): Value {
  if (value.kind === "mapping")
    return { ...value, entries: value.entries.map(([key, item]) => [tidied(key), tidied(item)]) };
  if (value.kind === "float") return { ...value, text: String(Number(value.text)) };
  return value.kind === "sequence" ? { ...value, items: value.items.map(tidied) } : value;
}

/** Makes a call's result and the expected one comparable, or says that they are not. */
export function compared(report: Report): Report {
  const { before = [], after = [], expected } = report;
  // What a function with no result is expected to give is the argument that it works on.
  const worked = expected && after.find((each, at) => each !== before[at]);
  const given = report.value ?? worked;
  const value = given && tidied(given);
  const shown = { ...report, value, after: report.after?.map(tidied) };
  if (!expected) return shown;
  if (value?.kind === "opaque" && expected.kind === "boolean")
    return { ...shown, value: { kind: "boolean", text: "true" } };
  if (!value || (isOpaque(value) && expected.kind !== "nothing") || isOpaque(expected)) {
    const blocked =
      "Its result is a pointer, a struct or nothing, which cannot be compared with a value. Write the test with `assert`.";
    return { ...shown, blocked };
  }
  return { ...shown, expected: like(tidied(expected), value) };
}

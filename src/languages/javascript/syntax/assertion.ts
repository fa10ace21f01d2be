import {
  BUILT_IN_ERROR,
  type Call,
  type Handling,
  lines,
  printedLines,
  STRING,
  toleranceFor,
} from "../../../core/source/example-source.ts";
import { indent } from "../../../core/source/lines.ts";

/** All that is done to the call's result is written out. */
export function assertion({ call, expected, raises, prints }: Call, handling: Handling): string {
  let result = handling.awaits && !call.startsWith("await ") ? `await ${call}` : call;
  if (handling.drains && (expected?.startsWith("[") || raises !== undefined)) {
    result = handling.awaits ? `await Array.fromAsync(${result})` : `Array.from(${result})`;
  }
  let check = `${result};`;
  if (expected !== undefined) {
    check = equality(result, expected);
  } else if (raises !== undefined) {
    const opening = /\bawait\b/.test(result) ? "await assert.rejects(async " : "assert.throws(";
    const named = `(error) => [error.name, error.constructor.name].includes(${JSON.stringify(raises)})`;
    const wanted =
      raises === "Error"
        ? ""
        : `, ${BUILT_IN_ERROR.test(raises) && raises in globalThis ? raises : named}`;
    check = `${opening}() => ${result}${wanted});`;
  }
  if (prints === undefined) return check;
  return lines(
    'let printed = "";',
    "const { write } = process.stdout;",
    "process.stdout.write = (text) => {\n  printed += text;\n  return write.call(process.stdout, text);\n};",
    `try {\n${indent(check, "  ")}\n} finally {\n  process.stdout.write = write;\n}`,
    `assert.deepStrictEqual(printed.trimEnd().split(/[ \\t]*\\n/), ${printedLines(prints).replace(/^\[\]$/, '[""]')});`,
  );
}

function equality(result: string, expected: string): string {
  const tolerance = toleranceFor(expected);
  // The words say nothing of the sign of a zero, nor of an object's class.
  if (expected === "0") return `assert.ok(${result} === 0);`;
  const data = expected.replace(STRING, "").includes("{") ? `structuredClone(${result})` : result;
  if (!tolerance) return `assert.deepStrictEqual(${data}, ${expected});`;
  if (!Number.isNaN(Number(expected))) {
    return `const result = ${result};\nassert.ok(typeof result === "number" && Math.abs(result - ${expected.startsWith("-") ? `(${expected})` : expected}) <= ${tolerance});`;
  }
  return lines(
    "const nearest = (value, wanted) => {",
    `  if (typeof value === "number") return Math.abs(value - wanted) <= ${tolerance} ? wanted : value;`,
    "  for (const key of Object(value) === value ? Object.keys(value) : []) value[key] = nearest(value[key], wanted?.[key]);",
    "  return value;",
    "};",
    `const expected = ${expected};`,
    `assert.deepStrictEqual(nearest(structuredClone(${result}), expected), expected);`,
  );
}

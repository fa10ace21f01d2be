import type { TestBody } from "../record/test.ts";
import { indent } from "./lines.ts";

export type Call = Extract<TestBody, { form: "call" }>;

/** What must be done to a call's result before it can be compared with a plain value. */
export interface Handling {
  awaits?: boolean;
  drains?: boolean;
  /** It may be a numpy array or a pandas series. */
  isArray?: boolean;
}

const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;
const FRACTION = new RegExp(
  `${STRING.source}|(?<![\\w.])(-?(?:\\d+\\.\\d*|\\.\\d+|\\d+(?=e-))(?:e[-+]?\\d+)?)`,
  "gi",
);
const BUILT_IN_ERROR =
  /^(?:(?:Value|Type|Key|Index|Lookup|ZeroDivision|Arithmetic|Overflow|Attribute|Runtime|NotImplemented|Assertion|OS|FileNotFound|Permission|Timeout|Recursion|Range|Syntax|Reference)?Error|Exception|StopIteration|SystemExit)$/;

/** An example as Python or JavaScript, in which all that is done to the call's result is written out. */
export function exampleSource(body: Call, language: string, handling: Handling = {}): string {
  const check = language === "python" ? pythonCheck(body, handling) : scriptCheck(body, handling);
  return lines(body.setup, check);
}

function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

/** Six places for everyday sizes, three digits for tiny ones, and nine for huge ones. */
function toleranceFor(expected: string): string | undefined {
  const sizes = Array.from(expected.matchAll(FRACTION), ([, fraction]) => fraction)
    .filter((fraction) => fraction !== undefined)
    .map((fraction) => Math.abs(Number(fraction)));
  if (sizes.length === 0) return undefined;
  const smallest = Math.min(1, ...sizes.filter((size) => size > 0));
  const tolerance = Math.max(Math.min(1e-6, smallest * 1e-3), Math.max(...sizes) * 1e-9);
  return tolerance.toExponential(0);
}

/** Brackets an expression that might bind less tightly than `==`. */
function tight(expression: string): string {
  let outer = expression.replace(STRING, "_");
  for (let before = ""; before !== outer; ) {
    before = outer;
    outer = outer.replace(/[([{][^()[\]{}]*[)\]}]/g, "_");
  }
  return /[,<>=\n]|\b(if|or|and|not|in|is|lambda)\b/.test(outer) ? `(${expression})` : expression;
}

function pythonCheck({ call, expected, raises, prints }: Call, handling: Handling): string {
  const isList = expected?.startsWith("[") ?? false;
  const drains = handling.drains && (isList || raises !== undefined);
  const awaits = handling.awaits && !call.startsWith("await ");
  let result = drains ? `list(${call})` : call;
  if (awaits)
    result = `asyncio.run(${drains ? "drained" : ""}(${call}))`.replace(/\(\((.*)\)\)$/s, "($1)");
  const imports = lines(
    awaits && "import asyncio",
    awaits && drains && "async def drained(items):\n    return [item async for item in items]",
    handling.isArray &&
      isList &&
      'def listed(value):\n    return value.tolist() if hasattr(value, "tolist") else value',
  );
  if (handling.isArray && isList) result = `listed(${result})`;

  let check = result;
  if (expected !== undefined) check = pythonEquality(result, expected);
  else if (raises !== undefined) check = pythonRaising(result, raises);
  if (prints === undefined) return lines(imports, check);
  return lines(
    imports,
    "import contextlib, io",
    "with contextlib.redirect_stdout(io.StringIO()) as printed:",
    indent(check, "    "),
    'print(printed.getvalue(), end="")',
    `assert [line.rstrip() for line in printed.getvalue().rstrip().splitlines()] == ${printedLines(prints)}`,
  );
}

function printedLines(prints: string): string {
  const shown = prints.trim() === "" ? [] : prints.trimEnd().split("\n");
  return `[${shown.map((line) => JSON.stringify(line.trimEnd())).join(", ")}]`;
}

function pythonEquality(result: string, expected: string): string {
  const tolerance = toleranceFor(expected);
  if (!tolerance)
    return `assert ${tight(result)} ${expected === "None" ? "is" : "=="} ${tight(expected)}`;
  if (!Number.isNaN(Number(expected))) {
    return `import math\nassert math.isclose(${result}, ${expected}, abs_tol=${tolerance})`;
  }
  const loose = expected.replace(FRACTION, (text, fraction) =>
    fraction ? `About(${text})` : text,
  );
  return lines(
    "import math, numbers",
    "class About(float):",
    "    __hash__ = float.__hash__",
    "    def __eq__(self, other):",
    `        return isinstance(other, numbers.Number) and math.isclose(self, other, abs_tol=${tolerance})`,
    `assert ${tight(result)} == ${tight(loose)}`,
  );
}

/** An error of a library's is known by its name, since the words do not say where it comes from. */
function pythonRaising(result: string, raises: string): string {
  const name = raises === "Error" ? "Exception" : raises;
  const handler = BUILT_IN_ERROR.test(name)
    ? `except ${name}:\n    pass`
    : `except Exception as error:\n    if ${JSON.stringify(name.split(".").at(-1))} not in [kind.__name__ for kind in type(error).__mro__]:\n        raise`;
  return `try:\n    ${result}\n${handler}\nelse:\n    raise AssertionError(${JSON.stringify(`expected ${raises}`)})`;
}

function scriptCheck({ call, expected, raises, prints }: Call, handling: Handling): string {
  let result = handling.awaits && !call.startsWith("await ") ? `await ${call}` : call;
  if (handling.drains && (expected?.startsWith("[") || raises !== undefined)) {
    result = handling.awaits ? `await Array.fromAsync(${result})` : `Array.from(${result})`;
  }
  let check = `${result};`;
  if (expected !== undefined) {
    check = scriptEquality(result, expected);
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

function scriptEquality(result: string, expected: string): string {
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

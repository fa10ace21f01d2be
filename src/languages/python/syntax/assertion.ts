import {
  BUILT_IN_ERROR,
  type Call,
  FRACTION,
  type Handling,
  lines,
  printedLines,
  STRING,
  toleranceFor,
} from "../../../core/source/example-source.ts";
import { indent } from "../../../core/source/lines.ts";

/** All that is done to the call's result is written out. */
export function assertion({ call, expected, raises, prints }: Call, handling: Handling): string {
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
  if (expected !== undefined) check = equality(result, expected);
  else if (raises !== undefined) check = raising(result, raises);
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

/** Brackets an expression that might bind less tightly than `==`. */
function tight(expression: string): string {
  let outer = expression.replace(STRING, "_");
  for (let before = ""; before !== outer; ) {
    before = outer;
    outer = outer.replace(/[([{][^()[\]{}]*[)\]}]/g, "_");
  }
  return /[,<>=\n]|\b(if|or|and|not|in|is|lambda)\b/.test(outer) ? `(${expression})` : expression;
}

function equality(result: string, expected: string): string {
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
function raising(result: string, raises: string): string {
  const name = raises === "Error" ? "Exception" : raises;
  const handler = BUILT_IN_ERROR.test(name)
    ? `except ${name}:\n    pass`
    : `except Exception as error:\n    if ${JSON.stringify(name.split(".").at(-1))} not in [kind.__name__ for kind in type(error).__mro__]:\n        raise`;
  return `try:\n    ${result}\n${handler}\nelse:\n    raise AssertionError(${JSON.stringify(`expected ${raises}`)})`;
}

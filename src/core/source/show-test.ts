import type { TestBody } from "../record/test.ts";
import { indent } from "./lines.ts";

type Call = Extract<TestBody, { form: "call" }>;

/** What a test feeds to the code, without what it expects. */
export function showInput(body: TestBody): string {
  switch (body.form) {
    case "call":
      return joined(body.setup, body.call);
    case "script":
      return body.source;
    case "program":
      return body.stdin;
    case "project":
      return body.name;
    case "suite":
      return body.count === 1 ? "1 project test" : `${body.count} project tests`;
  }
}

/** A call or a script as source that runs with the code's names in scope. Other forms are comments. */
export function showTest(body: TestBody, language: string): string {
  if (body.form === "script") return body.source;
  if (body.form === "call") {
    return joined(
      body.setup,
      language === "python" ? pythonAssertion(body) : scriptAssertion(body),
    );
  }
  const comment = language === "python" ? "# " : "// ";
  if (body.form !== "program") return comment + showInput(body);
  const output = body.prints === undefined ? undefined : `Output:\n${body.prints.trimEnd()}`;
  return indent(joined(`Input:\n${body.stdin.trimEnd()}`, output), comment);
}

function joined(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

/** Brackets an expression that might bind less tightly than `==`. */
function tight(expression: string): string {
  let outer = expression.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, "_");
  for (let before = ""; before !== outer; ) {
    before = outer;
    outer = outer.replace(/[([{][^()[\]{}]*[)\]}]/g, "_");
  }
  return /[,<>=\n]|\b(if|or|and|not|in|is|lambda)\b/.test(outer) ? `(${expression})` : expression;
}

function pythonAssertion({ call, expected, raises, prints }: Call): string {
  let check = call;
  if (expected !== undefined) {
    check = `assert ${tight(call)} ${expected === "None" ? "is" : "=="} ${tight(expected)}`;
  } else if (raises !== undefined) {
    const failure = `raise AssertionError(${JSON.stringify(`expected ${raises}`)})`;
    check = `try:\n    ${call}\nexcept ${raises}:\n    pass\nelse:\n    ${failure}`;
  }
  if (prints === undefined) return check;
  return joined(
    "import contextlib, io",
    "with contextlib.redirect_stdout(io.StringIO()) as printed:",
    indent(check, "    "),
    `assert printed.getvalue().strip() == ${JSON.stringify(prints.trim())}`,
  );
}

function scriptAssertion({ call, expected, raises, prints }: Call): string {
  let check = `${call};`;
  if (expected !== undefined) {
    check = `assert.deepStrictEqual(${call}, ${expected});`;
  } else if (raises !== undefined) {
    const awaits = /\bawait\b/.test(call);
    check = `${awaits ? "await assert.rejects(async " : "assert.throws("}() => ${call}, ${raises});`;
  }
  if (prints === undefined) return check;
  return joined(
    'let printed = "";',
    "const write = process.stdout.write;",
    "process.stdout.write = (text) => Boolean((printed += text));",
    `try {\n  ${check}\n} finally {\n  process.stdout.write = write;\n}`,
    `assert.strictEqual(printed.trim(), ${JSON.stringify(prints.trim())});`,
  );
}

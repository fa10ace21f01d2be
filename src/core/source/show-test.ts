import type { TestBody } from "../record/test.ts";
import { hasParser } from "./language.ts";
import { isSql } from "./lexing.ts";
import { indent } from "./lines.ts";
import { THE_ROWS_IN_ORDER } from "./sql.ts";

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
      if (body.count === 0) return "The project's tests";
      return body.count === 1 ? "1 project test" : `${body.count} project tests`;
  }
}

/** A call or a script as source that runs with the code's names in scope. Other forms are comments. */
export function showTest(body: TestBody, language: string): string {
  if (body.form === "script") return body.source;
  if (body.form === "call") {
    if (!hasParser(language)) return joined(body.setup, plainAssertion(body, language));
    return joined(
      body.setup,
      language === "python" ? pythonAssertion(body) : scriptAssertion(body),
    );
  }
  const comment = language === "python" || language === "bash" ? "# " : "// ";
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

function plainAssertion({ call, expected, raises, prints }: Call, language: string): string {
  if (isSql(language)) {
    const order = call === THE_ROWS_IN_ORDER ? " in order" : "";
    return expected === undefined ? call : `-- expect${order}: ${expected}`;
  }
  if (language === "bash") {
    if (prints !== undefined)
      return `assertEqual "$(${call})" '${prints.replaceAll("'", "'\\''")}'`;
    return expected === undefined ? call : `${call}; assertEqual $? ${expected}`;
  }
  const end = language === "go" ? "" : ";";
  if (raises !== undefined) return `assertFails(${call})${end}`;
  if (prints !== undefined) return `${call}${end} // prints ${JSON.stringify(prints)}`;
  if (expected === undefined) return call + end;
  return `${language === "rust" ? "assert_eq!" : "assertEqual"}(${call}, ${expected})${end}`;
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

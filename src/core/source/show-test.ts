import type { TestBody } from "../record/test.ts";
import { type Call, exampleSource } from "./example-source.ts";
import { hasParser } from "./language.ts";
import { isSql } from "./lexing.ts";
import { indent } from "./lines.ts";
import { THE_ROWS_IN_ORDER } from "../../languages/sql/syntax/statements.ts";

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

/** The source that runs, for a test that its language judges. */
export function writtenSource(body: TestBody): string | undefined {
  return "source" in body ? body.source : undefined;
}

/** A call or a script as source that runs with the code's names in scope. Other forms are comments. */
export function showTest(body: TestBody, language: string): string {
  const source = writtenSource(body);
  if (source !== undefined) return source;
  if (body.form === "call") {
    if (!hasParser(language)) return joined(body.setup, plainAssertion(body, language));
    return exampleSource(body, language);
  }
  const comment = language === "python" || language === "bash" ? "# " : "// ";
  if (body.form !== "program") return comment + showInput(body);
  const output = body.prints === undefined ? undefined : `Output:\n${body.prints.trimEnd()}`;
  return indent(joined(`Input:\n${body.stdin.trimEnd()}`, output), comment);
}

function joined(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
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

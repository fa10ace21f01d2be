import { profileOf } from "../../languages/index.ts";
import type { TestBody, Within } from "../record/test.ts";
import { type Call, type Handling, lines } from "./example-source.ts";
import { indent } from "./lines.ts";

/** What a test feeds to the code, without what it expects. */
export function showInput(body: TestBody): string {
  switch (body.form) {
    case "call":
      return lines(body.setup, body.call);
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

/** Where a probe runs. Undefined for any other test. */
export function withinOf(body: TestBody): Within | undefined {
  return body.form === "call" ? body.within : undefined;
}

/** The source that runs, for a test that its language judges. */
export function writtenSource(body: TestBody): string | undefined {
  return "source" in body ? body.source : undefined;
}

/** A call or a script as source that runs with the code's names in scope. Other forms are comments. */
export function showTest(body: TestBody, language: string): string {
  const source = writtenSource(body);
  if (source !== undefined) return source;
  if (body.form === "call") return exampleSource(body, language);
  const comment = `${profileOf(language).comment} `;
  if (body.form !== "program") return comment + showInput(body);
  const output = body.prints === undefined ? undefined : `Output:\n${body.prints.trimEnd()}`;
  return indent(lines(`Input:\n${body.stdin.trimEnd()}`, output), comment);
}

export function exampleSource(body: Call, language: string, handling: Handling = {}): string {
  return lines(body.setup, profileOf(language).assertion(body, handling));
}

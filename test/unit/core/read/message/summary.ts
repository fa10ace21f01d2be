import type { Example, Intake } from "../../../../../src/core/record/intake.ts";
import type { TestBody } from "../../../../../src/core/record/test.ts";
import { readCalls } from "../../../../../src/core/source/assertions.ts";

/** A test on one line: `setup ⊢ call = value`. */
export function shown(body: TestBody): string {
  if (body.form === "script") return `script ${body.source}`;
  if (body.form === "program") return `${JSON.stringify(body.stdin)} prints ${body.prints}`;
  if (body.form !== "call") return body.form;
  return [
    body.setup && `${body.setup.replaceAll("\n", " ¶ ")} ⊢`,
    body.call,
    body.expected && `= ${body.expected}`,
    body.raises && `raises ${body.raises}`,
    body.prints && `prints ${body.prints}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function shownExamples(examples: Example[]): string[] {
  return examples.map(({ meaning, body }) =>
    meaning === "wanted" ? shown(body) : `${meaning}: ${shown(body)}`,
  );
}

/** Each example, and for a test that runs whole the calls that it makes. */
export function shownReading({ examples, language }: Intake): string[] {
  return examples.flatMap((example) => {
    const calls = example.body.form === "script" ? readCalls(language, example.body.source) : [];
    if (calls.length === 0) return shownExamples([example]);
    return `whole: ${calls.map(shown).join("; ")}`;
  });
}

/** Kind, language and entry, as in "build python function add". */
export function heading({ kind, asks, language, entry }: Intake): string {
  if (asks !== "code") return asks;
  return [kind, language, entry.shape, entry.name].filter(Boolean).join(" ");
}

export function fence(tag: string, code: string): string {
  return `\`\`\`${tag}\n${code}\n\`\`\``;
}

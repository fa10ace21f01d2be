import { analysisOf } from "../../../languages/syntaxes.ts";
import { parses } from "../../source/definitions.ts";

/** Rewrites as assertions the tests that small models write in ways that would not run. */
export function withInformalTests(language: string, code: string): string {
  const sessions = code.replace(
    /^[ \t]*>>> (.+)(?:\n(?![ \t]*>>> )[ \t]*(\S.*))?/gm,
    (_, input: string, output?: string) => {
      const comparison = `${input} == ${output}`;
      const isValue =
        output !== undefined && !input.startsWith("print(") && parses(language, comparison);
      return isValue ? comparison : input;
    },
  );
  return analysisOf(language)?.tests.withOwnAssertions?.(sessions) ?? sessions;
}

/** The tests in a reply with no block of code: assertions and calls, alone on a line or in backticks. */
export function testsInProse(text: string, entry: string | null): string {
  const lines = text.split("\n").flatMap((line) => {
    const code = /`([^`]+)`/.exec(line)?.[1] ?? line.replace(/^\s*([-*]|\d+\.)?\s*/, "");
    // A call in the middle of a sentence is only being talked about.
    const isCall =
      entry !== null &&
      code.startsWith(`${entry}(`) &&
      /^[\s\d.*`-]*$/.test(line.slice(0, line.indexOf(code)));
    return isCall || /^assert\b/.test(code) ? code : [];
  });
  return lines.join("\n");
}

import { outline } from "../core/source/definitions.ts";
import { writtenSource } from "../core/source/show-test.ts";
import { type Statement, textOf } from "../core/source/statement.ts";
import { languageOf } from "./index.ts";
import type { Code } from "./language.ts";

/** How a runner is to treat the main file's top-level statements. */
export function loadingOf({ mainFile, sources, bodies }: Code): {
  runsDemos: boolean;
  testLines: number[];
} {
  const language = languageOf(mainFile) ?? "";
  const actionsIn = (source: string): [string, Statement][] =>
    outline(language, source)
      .filter(({ kind }) => kind === "other" || kind === "variable")
      .map((statement) => [textOf(statement, source.split("\n")).trim(), statement]);
  // Statements that were taken from the file as a test run once, in that test.
  const tests = bodies.flatMap((body) =>
    body.form === "script" && body.path === mainFile ? body.source : [],
  );
  const taken = [...new Set(tests)].flatMap(actionsIn).map(([text]) => text);
  // From the end, since a test's `count = 0` may repeat the line that defines `count`.
  const testLines: number[] = [];
  const own = taken.length > 0 ? actionsIn(sources[mainFile] ?? "") : [];
  for (const [text, { startLine }] of own.toReversed()) {
    if (!taken.includes(text)) continue;
    taken.splice(taken.indexOf(text), 1);
    testLines.unshift(startLine);
  }
  return {
    runsDemos: bodies.some((body) => writtenSource(body) !== undefined),
    testLines,
  };
}

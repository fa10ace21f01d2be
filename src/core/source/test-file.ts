import type { TestFileOptions } from "../../languages/analysis.ts";
import type { TestBody } from "../record/test.ts";
import { outline } from "./definitions.ts";
import { handlingOf } from "./call-handling.ts";
import { analysisOf } from "../../languages/syntaxes.ts";
import { exampleSource, showTest } from "./show-test.ts";
import { stemOf } from "./test-paths.ts";

const PLAIN_NOTATION = "These are in the jury's notation. Adapt them to your test framework.";

/** Where `testFile`'s text belongs: in the project's root. */
export function testFilePath(language: string, mainFile: string): string {
  return analysisOf(language)?.tests.filePath(mainFile) ?? `${stemOf(mainFile)}-tests.txt`;
}

/** A file of tests for the project's root. A project's own tests are left out. */
export function testFile(bodies: TestBody[], options: TestFileOptions): string {
  const { language, source = "", harness = "" } = options;
  const runnable = bodies.filter((body) => body.form !== "project" && body.form !== "suite");
  const text = runnable.map((body) => showTest(body, language)).join("\n\n");
  const analysis = analysisOf(language);
  if (!analysis) return `${PLAIN_NOTATION}\n\n${text}\n`;
  const words = new Set(text.split(/[^\p{ID_Continue}$]+/u));
  // A test may use the main file's variables too, and in some languages its imports.
  const { sharesImports } = analysis.modules;
  const shared = outline(language, sharesImports ? `${harness}\n${source}` : source).filter(
    ({ kind }) => kind === "variable" || (sharesImports && kind !== "other" && kind !== "guard"),
  );
  const all = [...new Set([...options.names, ...shared.flatMap((each) => each.names)])];
  const names = all.filter(
    (name) => words.has(name) || (words.has("candidate") && name === all[0]),
  );
  const written = runnable.map((body) => {
    if (body.form !== "call" || body.source !== undefined) return body;
    return {
      ...body,
      source: exampleSource(body, language, handlingOf(language, body.call, [source])),
    };
  });
  return analysis.tests.file(written, { ...options, names }, text);
}

import type { ZoneAndLocale } from "../record/intake.ts";
import type { TestBody } from "../record/test.ts";
import { outline } from "./definitions.ts";
import { handlingOf } from "./call-handling.ts";
import { hasParser } from "./language.ts";
import { nodeTestFile } from "../../languages/javascript/syntax/node-test-file.ts";
import { pytestFile } from "../../languages/python/syntax/pytest-file.ts";
import { exampleSource, showTest } from "./show-test.ts";
import { stagingOf } from "./staging.ts";

export interface TestFileOptions {
  language: string;
  mainFile: string;
  /** The main file's top-level names. Those that a test mentions are imported. */
  names: string[];
  /** The main file's text, which shows how its names are exported and which are coroutines. */
  source?: string;
  /** What the tests are named after. The default is `regression`. */
  label?: string;
  /** For JavaScript and TypeScript, in place of node:test. */
  vitest?: boolean;
  harness?: string;
  place?: ZoneAndLocale;
}

const PLAIN_NOTATION = "These are in the jury's notation. Adapt them to your test framework.";

export type Runnable = Extract<TestBody, { form: "call" | "script" | "program" }>;

/** Where `testFile`'s text belongs: in the project's root. */
export function testFilePath(language: string, mainFile: string): string {
  const stem = mainFile.replace(/\/__init__\.py$/, ".py").replace(/^.*\/|\.\w+$/g, "");
  if (language === "python") return `test_${stem.replaceAll("-", "_")}.py`;
  if (!hasParser(language)) return `${stem}-tests.txt`;
  if (/\.[jt]sx$/.test(mainFile)) return `${stem}.test${mainFile.slice(-4)}`;
  return `${stem}.test.${language === "typescript" ? "mts" : "mjs"}`;
}

/** A pytest or node:test file for the project's root. A project's own tests are left out. */
export function testFile(bodies: TestBody[], options: TestFileOptions): string {
  const { language, source = "", harness = "" } = options;
  const runnable = bodies.filter((body) => body.form !== "project" && body.form !== "suite");
  const text = runnable.map((body) => showTest(body, language)).join("\n\n");
  if (!hasParser(language)) return `${PLAIN_NOTATION}\n\n${text}\n`;
  const words = new Set(text.split(/[^\p{ID_Continue}$]+/u));
  // A test may use the main file's variables too, and in Python its imports.
  const shared = outline(language, language === "python" ? `${harness}\n${source}` : source).filter(
    ({ kind }) =>
      kind === "variable" || (language === "python" && kind !== "other" && kind !== "guard"),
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
  const write = language === "python" ? pytestFile : nodeTestFile;
  return write(written, { ...options, names }, stagingOf(text, options));
}

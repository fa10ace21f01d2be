import type { Workspace } from "../core/record/check.ts";
import { isTestFile } from "../core/source/test-paths.ts";
import type { Ecosystem, ReadText, TestFrameworks } from "./ecosystem.ts";
import { go } from "./go/project/index.ts";
import { java } from "./java/project/index.ts";
import { node } from "./javascript/project/index.ts";
import { python } from "./python/project/index.ts";
import { cargo } from "./rust/project/index.ts";

/** Between two with as many test files, the earlier gives a project its test command. */
export const ECOSYSTEMS: Ecosystem[] = [python, go, node, cargo, java];

/** A test command may start any of them, so every run is set up for all. */
export const FRAMEWORKS: TestFrameworks[] = ECOSYSTEMS.map(({ tests }) => tests);

export function ecosystemsOf({ language, testCommand = "" }: Workspace): Ecosystem[] {
  return ECOSYSTEMS.filter(
    (ecosystem) => ecosystem.languages.includes(language) || ecosystem.command.test(testCommand),
  );
}

export function frameworksOf(path: string): TestFrameworks | undefined {
  return FRAMEWORKS.find(({ testPath }) => testPath.test(path));
}

export function mayHoldTest(path: string, name: string): boolean {
  return name.startsWith(path) || (frameworksOf(path)?.mayHold?.(path, name) ?? false);
}

/** The command that runs a project's tests, in the language that most of them are written in. */
export async function detectTestCommand(
  paths: string[],
  readText: ReadText,
): Promise<string | null> {
  const all = paths.filter((path) => isTestFile(path) && !/(node_modules|vendor)\//.test(path));
  const candidates = FRAMEWORKS.map((frameworks) => {
    return { frameworks, tests: all.filter((path) => frameworks.testPath.test(path)) };
  }).sort((a, b) => b.tests.length - a.tests.length);
  for (const { frameworks, tests } of candidates) {
    const command = await frameworks.detectCommand(tests, paths, readText);
    if (command) return command;
  }
  const makefile = paths.includes("Makefile") ? await readText("Makefile") : undefined;
  return /^test\s*:/m.test(makefile ?? "") ? "make test" : null;
}

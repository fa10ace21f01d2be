import { posix } from "node:path";
import { changedPaths, compose, partOf, textOf } from "../../core/patch/change.ts";
import { fileAt } from "../../core/patch/paths.ts";
import type { Workspace } from "../../core/record/check.ts";
import type { Change, Files } from "../../core/record/files.ts";
import { sourceLanguage } from "../../languages/index.ts";
import { isTestFile } from "../../core/source/test-paths.ts";
import type { ReadText } from "../../languages/ecosystem.ts";
import { ECOSYSTEMS, ecosystemsOf, FRAMEWORKS } from "../../languages/ecosystems.ts";
import { doctestsIn } from "../../languages/python/syntax/doctests.ts";
import { runnerOfPath } from "../../languages/runners.ts";
import type { WorkspaceFiles } from "../../projects/workspace-files.ts";

const INTERPRETERS = ECOSYSTEMS.flatMap(({ interpreter }) => interpreter?.source ?? []).join("|");
const SCRIPT_RUN = new RegExp(
  String.raw`(?:\b(?:sh|bash|${INTERPRETERS}) (?:\./)?|(?:^|[;&|])[ \t@]*\./)([^\s;]+)`,
  "gm",
);

/** A change, parted into what it does to the tests and what it does to the rest. */
export interface Sides {
  /** The paths at which it touches tests or the way that they run. */
  testPaths: string[];
  /** The new code under the old tests. */
  code: Change;
  /** The new tests on the old code, with the packages that they may need. */
  tests: Change;
}

export async function sidesOf(
  change: Change,
  before: Files,
  workspace: Workspace,
  project: WorkspaceFiles,
): Promise<Sides> {
  const scripts = await testScripts(workspace, project);
  const isTest = (path: string): boolean => {
    const [old = "", text = ""] = [fileAt(before, path), textOf(change, path)];
    const altersSettings = FRAMEWORKS.some(
      (each) => each.settingsIn?.(path, old) !== each.settingsIn?.(path, text),
    );
    return isTestFile(path) || scripts.has(path) || altersSettings;
  };
  const isManifest = (path: string): boolean =>
    ecosystemsOf(workspace).some(({ packages }) => packages.manifests.test(path));
  const others = changedPaths(change).filter((path) => !isTest(path));
  const candidates = others.filter((path) => !isManifest(path));
  const data = await testDataAmong(candidates, change, before, { project, scripts });
  // Where only data and its tests change, the data is what they test.
  const isDataTested = data.length === others.length && changedPaths(change).some(isTest);
  const isTestSide = (path: string): boolean =>
    isTest(path) || (!isDataTested && data.includes(path));

  const code = partOf(change, (path) => !isTestSide(path));
  const tests = partOf(change, (path) => isTestSide(path) || isManifest(path));
  const inner = innerTests(code.files, before);
  return {
    testPaths: [...changedPaths(change).filter(isTestSide), ...Object.keys(inner.tests)],
    code: compose(code, { files: inner.code }),
    tests: compose(tests, { files: inner.tests }),
  };
}

/** Both sides of the source files in which a change touches the file's own tests. */
function innerTests(files: Files, before: Files): { code: Files; tests: Files } {
  const sides: { code: Files; tests: Files } = { code: {}, tests: {} };
  for (const [path, text] of Object.entries(files)) {
    const old = fileAt(before, path);
    const withTestsOf = runnerOfPath(path)?.withTestsOf;
    if (!withTestsOf || old === undefined) continue;
    const code = withTestsOf(text, old);
    if (code === text) continue;
    sides.code[path] = code;
    sides.tests[path] = withTestsOf(old, text);
  }
  return sides;
}

/** Documents whose doctests change, and existing data files that tests name and no other code does. */
async function testDataAmong(
  paths: string[],
  change: Change,
  before: Files,
  { project, scripts }: { project: WorkspaceFiles; scripts: Set<string> },
): Promise<string[]> {
  const existing = paths.filter((path) => {
    const old = fileAt(before, path);
    return old !== undefined && sourceLanguage(path, old) === null;
  });
  if (existing.length === 0) return [];
  const [byTests, byCode] = [new Set<string>(), new Set<string>()];
  const isReader = (path: string): boolean => scripts.has(path) || sourceLanguage(path) !== null;
  for await (const [reader, old] of project.scan(isReader)) {
    const isTest = isTestFile(reader) || scripts.has(reader);
    const text = isTest ? old : old + (textOf(change, reader) ?? "");
    for (const path of existing) {
      if (text.includes(posix.basename(path))) (isTest ? byTests : byCode).add(path);
    }
  }
  return existing.filter(
    (path) =>
      (byTests.has(path) && !byCode.has(path)) ||
      doctestsIn(fileAt(before, path) ?? "") !== doctestsIn(textOf(change, path) ?? ""),
  );
}

/** The scripts that the test command runs, itself or through `make` or `npm`. */
async function testScripts(
  { testCommand = "", mainFile }: Workspace,
  project: WorkspaceFiles,
): Promise<Set<string>> {
  const readText: ReadText = async (path) => (await project.open([path])).files[path];
  const usesMake = /\bmake\b/.test(testCommand);
  const recipes = await Promise.all([
    usesMake ? readText("Makefile") : "",
    ...FRAMEWORKS.map((each) => each.spellOut?.(testCommand, readText)),
  ]);
  const runBy = (commands: string): string[] =>
    [...commands.matchAll(SCRIPT_RUN)].map(([, path = ""]) => path);
  // A recipe also runs the code itself and the tools that build it, so there the name has to tell.
  return new Set([
    ...(usesMake ? ["Makefile"] : []),
    ...runBy(testCommand).filter((path) => path !== mainFile || /check|verify/.test(path)),
    ...runBy(recipes.join("\n")).filter((path) => /test|spec|check|verify/.test(path)),
  ]);
}

import { changedPaths, compose, partOf, textOf } from "../../core/patch/change.ts";
import { fileAt } from "../../core/patch/paths.ts";
import type { Workspace } from "../../core/record/check.ts";
import type { Change, Files } from "../../core/record/files.ts";
import { isTestFile } from "../../core/source/test-paths.ts";
import { ECOSYSTEMS, ecosystemsOf, FRAMEWORKS } from "../../languages/ecosystems.ts";
import { runnerOfPath } from "../../languages/runners.ts";

const INTERPRETERS = ECOSYSTEMS.flatMap(({ interpreter }) => interpreter?.source ?? []).join("|");
const SCRIPT_RUN = new RegExp(
  String.raw`(?:\b(?:sh|bash|${INTERPRETERS}) (?:\./)?|(?:^|[;&] *)\./)([^\s;]+)`,
  "g",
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

export function sidesOf(change: Change, before: Files, workspace: Workspace): Sides {
  const isTestSide = (path: string): boolean => {
    const [old = "", text = ""] = [fileAt(before, path), textOf(change, path)];
    const altersSettings = FRAMEWORKS.some(
      (each) => each.settingsIn?.(path, old) !== each.settingsIn?.(path, text),
    );
    return isTestFile(path) || isTestScript(path, workspace) || altersSettings;
  };
  const isManifest = (path: string): boolean =>
    ecosystemsOf(workspace).some(({ packages }) => packages.manifests.test(path));
  const inner = innerTests(change.files, before);
  const code = partOf(change, (path) => !isTestSide(path));
  const tests = partOf(change, (path) => isTestSide(path) || isManifest(path));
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
    const [old, opening] = [fileAt(before, path), runnerOfPath(path)?.innerTests];
    if (!opening || isTestFile(path) || old === undefined) continue;
    const parted = (source: string): [code: string, tests: string] => {
      const start = opening.exec(source)?.index ?? source.length;
      return [source.slice(0, start), source.slice(start)];
    };
    const [[oldCode, oldTests], [code, tests]] = [parted(old), parted(text)];
    if (oldTests === tests) continue;
    sides.code[path] = code + oldTests;
    sides.tests[path] = oldCode + tests;
  }
  return sides;
}

/** A script that the test command runs. */
function isTestScript(path: string, { testCommand = "", mainFile }: Workspace): boolean {
  if (path === "Makefile") return /\bmake\b/.test(testCommand);
  const isRun = [...testCommand.matchAll(SCRIPT_RUN)].some((match) => match[1] === path);
  return isRun && (path !== mainFile || /check|verify/.test(path));
}

import { changedPaths, compose, partOf, textOf } from "../../core/patch/change.ts";
import { fileAt } from "../../core/patch/paths.ts";
import type { Workspace } from "../../core/record/check.ts";
import type { Change, Files } from "../../core/record/files.ts";
import { isTestFile } from "../../core/source/test-paths.ts";
import { ecosystemsOf } from "./ecosystems.ts";
import { readPackageJson } from "../../languages/javascript/project/package-json.ts";

/** Files that hold test settings among others. */
const SHARED_SETTINGS = /(^|\/)(package\.json|pyproject\.toml|setup\.cfg)$/;
/** Rust keeps a file's tests at its end. */
const RUST_TESTS = /^#\[cfg\(test\)\]\s*mod \w+ \{/m;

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
    if (!SHARED_SETTINGS.test(path)) return isTestFile(path) || isTestScript(path, workspace);
    const settings = [fileAt(before, path), textOf(change, path)];
    return isTestFile(path) || new Set(settings.map((text) => testSettings(path, text))).size > 1;
  };
  const isManifest = (path: string): boolean =>
    ecosystemsOf(workspace).some(({ manifests }) => manifests.test(path));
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
  const parted = (text: string): [code: string, tests: string] => {
    const start = RUST_TESTS.exec(text)?.index ?? text.length;
    return [text.slice(0, start), text.slice(start)];
  };
  for (const [path, text] of Object.entries(files)) {
    const old = fileAt(before, path);
    if (!path.endsWith(".rs") || isTestFile(path) || old === undefined) continue;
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
  const scripts = testCommand.matchAll(
    /(?:\b(?:sh|bash|python3?|node) (?:\.\/)?|(?:^|[;&] *)\.\/)([^\s;]+)/g,
  );
  const isRun = [...scripts].some((match) => match[1] === path);
  return isRun && (path !== mainFile || /check|verify/.test(path));
}

function testSettings(path: string, text = ""): string {
  if (path.endsWith(".json")) {
    const { scripts, jest, mocha, vitest } = readPackageJson(text);
    const reachable = Object.entries(scripts).filter(
      ([name]) => /test|unit/.test(name) || scripts.test?.includes(name),
    );
    return JSON.stringify([reachable, jest, mocha, vitest]);
  }
  const sections = text.split(/^(?=\[)/m).filter((section) => /^\[[^\]]*pytest/.test(section));
  return sections.map((section) => section.trim()).join("\n");
}

// The referee. It must import nothing from src/, or it would share the product's mistakes.
import { execFileSync } from "node:child_process";
import { start } from "../../support/command.ts";
import { ProjectFolder } from "../../support/project-folder.ts";
import type { Snippet } from "./snippet.ts";

/** A version manager's shim can take longer to start than the test does to run. */
const PYTHON = execFileSync("python3", ["-c", "import sys; print(sys.executable, end='')"], {
  encoding: "utf8",
});
const PYTEST = [PYTHON, "-m", "pytest", "-p", "no:cacheprovider"];
const ENVIRONMENT = { PYTHONDONTWRITEBYTECODE: "1", PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" };

/** A missing runner would fail every test, and so agree with every rejection. */
export function checkRunners(): void {
  execFileSync(PYTHON, ["-c", "import pytest"], { stdio: "pipe" });
}

export async function snippetPasses(snippet: Snippet): Promise<boolean> {
  const { codePath, code, testPath, importLine, test, runner } = snippet;
  using folder = new ProjectFolder({ [codePath]: code, [testPath]: `${importLine}\n${test}` });
  const command = { python: [PYTHON], pytest: PYTEST, node: [process.execPath, "--test"] }[runner];
  const { status } = await start([...command, testPath], { cwd: folder.path, env: ENVIRONMENT });
  return status === 0;
}

/** Each runner is told to name every test, and to go on after a failure. */
const SUITES = {
  pytest: {
    command: [...PYTEST, "-rA", "--maxfail=0", "--continue-on-collection-errors"],
    passed: /^PASSED (\S+)/gm,
    failed: /^(?:FAILED|ERROR) (\S+)/gm,
  },
  unittest: {
    command: [PYTHON, "-m", "unittest", "-v"],
    passed: /^\w+ \((\S+)\) \.\.\. ok$/gm,
    failed: /^(?:FAIL|ERROR): \S+ \((\S+)\)/gm,
  },
  node: {
    command: [process.execPath, "--test", "--test-reporter=tap"],
    passed: /^ *ok \d+ - ([^#\n]+)$/gm,
    failed: /^ *not ok \d+ - (.+)$/gm,
  },
};
export type Runner = keyof typeof SUITES;

export interface SuiteRun {
  passed: Set<string>;
  failed: Set<string>;
}

export async function runSuite(runner: Runner, folder: string): Promise<SuiteRun> {
  const suite = SUITES[runner];
  const { status, stdout, stderr } = await start(suite.command, { cwd: folder, env: ENVIRONMENT });
  const named = (pattern: RegExp): Set<string> =>
    new Set(`${stdout}\n${stderr}`.matchAll(pattern).map(([, name = ""]) => name));
  const failed = named(suite.failed);
  if (status !== 0 && failed.size === 0) failed.add("the command");
  return { passed: named(suite.passed).difference(failed), failed };
}

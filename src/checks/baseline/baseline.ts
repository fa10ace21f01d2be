import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { ProjectResult, SuiteRun } from "../../core/record/evidence.ts";
import type { Fault } from "../../core/record/fault.ts";
import { isTestFile } from "../../core/source/test-paths.ts";
import type { Sandbox } from "../../sandbox/contract.ts";
import type { CheckContext } from "../context.ts";
import { isHandled } from "../project/failure-kind.ts";
import { lastPart } from "../../core/source/last-part.ts";
import { installTree } from "../project/installed-tree.ts";
import { asResult, bounded, compareRuns, entriesOf, hasFailed } from "../project/results.ts";
import {
  onlyTests,
  runTests,
  SUITE_MS,
  type TestRequest,
  type TestRun,
} from "../project/run-tests.ts";
import { sourceLanguage } from "../../languages/index.ts";
import { FRAMEWORKS } from "../../languages/ecosystems.ts";

const COMMAND_NOT_FOUND = 127;
const MANY_TEST_FILES = 8;
/** Telling a crash from a wrong result may take the reading of a file. */
const FAILURES_SORTED = 50;

export const NO_TEST_COMMAND: ResultOf<"unavailable"> = {
  type: "unavailable",
  fault: {
    code: "no_test_command",
    message: "No command for running the project's tests was found.",
    remedy: "Give the test command with the case.",
  },
};

/** Runs the project's tests twice on the untouched code. */
export async function takeBaseline(
  { workspace }: SpecOf<"baseline">,
  context: CheckContext,
): Promise<ResultOf<"baseline" | "unavailable">> {
  const command = workspace.testCommand;
  if (!command?.trim()) return NO_TEST_COMMAND;
  const tree = await installTree(workspace, context);
  if (tree.type === "unavailable") return tree;

  const request = { workspace, tree, command };
  const first = await runTests(request, context.sandbox);
  const sizes = await tree.project.sizes();
  const hasTests = [...sizes].some(
    ([path, bytes]) => bytes > 0 && isTestFile(path) && sourceLanguage(path) !== null,
  );
  const fault = whyNothingRan(first, command, hasTests);
  if (fault) return { type: "unavailable", fault };
  // A second wait for the whole time limit would cost much and show little.
  const second =
    first.result.ending === "timeout" ? first : await runTests(request, context.sandbox);

  const suite = await baselineFrom(request, first, second);
  if (first.result.ending !== "timeout" || (await hangs(request, first, context.sandbox))) {
    return { type: "baseline", suite };
  }
  // With no report there is no telling, and a small suite more likely hangs, which may be the very bug.
  if (first.entries.length === 0 && [...sizes.keys()].filter(isTestFile).length < MANY_TEST_FILES)
    return { type: "baseline", suite };
  // Neither the command nor the test that it was stopped in has failed.
  const ended = new Set(
    first.entries.filter(({ status }) => status !== "started").map(({ name }) => name),
  );
  const results = suite.results.filter(({ name, status }) => status === "pass" || ended.has(name));
  return { type: "baseline", suite: { ...suite, results, isTooLong: true } };
}

/** Whether a test that a run was stopped in does not end by itself either. */
async function hangs(
  request: TestRequest,
  { entries }: TestRun,
  sandbox: Sandbox,
): Promise<boolean> {
  const names = entries.filter(({ status }) => status === "started").map(({ name }) => name);
  if (names.length === 0) return false;
  const { workspace } = request;
  const limits = {
    ...workspace.limits,
    timeoutMs: Math.ceil((workspace.limits?.timeoutMs ?? SUITE_MS) / 2),
  };
  const alone = await runTests(
    onlyTests({ ...request, workspace: { ...workspace, limits } }, names),
    sandbox,
  );
  return alone.entries.every(({ name, status }) => !names.includes(name) || status === "started");
}

/** What two runs on the untouched code gave. */
export async function baselineFrom(
  { command, tree }: TestRequest,
  first: TestRun,
  second: TestRun,
): Promise<SuiteRun> {
  const again = new Map([second.exitStatus, ...second.entries].map((each) => [each.name, each]));
  const results = new Map<string, ProjectResult>();
  for (const entry of entriesOf(first)) {
    const repeat = again.get(entry.name);
    results.set(entry.name, compareRuns(asResult(entry), repeat && asResult(repeat)));
  }
  for (const entry of first.entries.filter(hasFailed).slice(0, FAILURES_SORTED)) {
    const result = results.get(entry.name);
    if (result?.status === "fail") result.handled = await isHandled(entry, tree.project);
  }
  const basis = first.entries.length > 0 ? "report" : "exit-status";
  const listed = bounded([...results.values()]);
  const passes = [...results.values()].filter(({ status }) => status === "pass").length;
  return {
    command,
    basis,
    results: listed,
    output: first.output,
    ms: Math.min(first.result.ms, second.result.ms),
    ...(listed.length < results.size && { passes }),
    ...(first.result.ending !== "exited" && { stopped: true }),
    ...(first.notes.length > 0 && { notes: first.notes }),
  };
}

function whyNothingRan(
  { basis, entries, output, result }: TestRun,
  command: string,
  hasTests: boolean,
): Fault | null {
  if (entries.length > 0) return null;
  if (result.exitCode === COMMAND_NOT_FOUND) {
    return {
      code: "no_toolchain",
      message: `\`${command}\` needs a program that the sandbox lacks: ${lastPart(output, 300)}`,
      remedy: "Change the test command, or install the program under /usr and start again.",
    };
  }
  const foundNone = FRAMEWORKS.some(({ noTestsStatus }) => noTestsStatus === result.exitCode);
  if (basis === "report" && (result.exitCode === 0 || foundNone)) {
    return {
      code: hasTests ? "tests_not_found" : "no_tests",
      message: `\`${command}\` found no tests.`,
      remedy: "Change the test command so that it names the tests.",
    };
  }
  return null;
}

import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { ProjectResult } from "../../core/record/evidence.ts";
import type { Fault } from "../../core/record/fault.ts";
import type { CheckContext } from "../context.ts";
import { isHandled } from "../project/failure-kind.ts";
import { lastPart } from "../../core/source/last-part.ts";
import { installTree } from "../project/installed-tree.ts";
import { asResult, bounded, compareRuns, entriesOf, hasFailed } from "../project/results.ts";
import { runTests, type TestRun } from "../project/run-tests.ts";
import { FRAMEWORKS } from "../../languages/ecosystems.ts";

const COMMAND_NOT_FOUND = 127;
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
  const fault = whyNothingRan(first, command);
  if (fault) return { type: "unavailable", fault };
  // A second wait for the whole time limit would cost much and show little.
  const second =
    first.result.ending === "timeout" ? first : await runTests(request, context.sandbox);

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
  return {
    type: "baseline",
    suite: {
      command,
      basis,
      results: bounded([...results.values()]),
      output: first.output,
      ...(first.result.ending !== "exited" && { stopped: true }),
    },
  };
}

function whyNothingRan({ basis, entries, output, result }: TestRun, command: string): Fault | null {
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
      code: "no_tests",
      message: `\`${command}\` found no tests.`,
      remedy: "Change the test command so that it names the tests.",
    };
  }
  return null;
}

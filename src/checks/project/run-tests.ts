import type { Workspace } from "../../core/record/check.ts";
import type { SuiteRun } from "../../core/record/evidence.ts";
import type { Files } from "../../core/record/files.ts";
import type { CommandResult, Sandbox } from "../../sandbox/contract.ts";
import { Unavailable } from "../run/prepared-workspace.ts";
import { beyondSandbox } from "./install-step.ts";
import { lastPart } from "../../core/source/last-part.ts";
import { commandIn, type InstalledTree } from "./installed-tree.ts";
import { HOOKS_FOLDER, type RunCommand } from "../../languages/ecosystem.ts";
import { FRAMEWORKS } from "../../languages/ecosystems.ts";
import { filesIn } from "../../languages/language.ts";
import {
  type ReportedTest,
  readHookReport,
  readJunitReport,
} from "../../languages/suite-report.ts";
import { RUNNERS } from "../../languages/runners.ts";

const DEFAULT_LIMITS = { timeoutMs: 120_000, memoryMb: 2048, outputBytes: 8_000_000, diskMb: 2048 };
const OUTPUT_CHARACTERS = 4000;
const HOOK_REPORT = ".jury/report.jsonl";
const JUNIT_REPORT = ".jury/junit.xml";
const HOOKS = FRAMEWORKS.flatMap(({ hooks }) => hooks ?? []);
/** Runs the test command, which is `$1`, with the hooks that report each test. */
const SCRIPT = `mv .jury/hooks ${HOOKS_FOLDER}
${HOOKS.map(({ before }) => before).join("\n")}

# The pause lets the file clock tick, so that a report written at once is newer than the mark.
touch /tmp/started
sleep 0.02
"$(command -v bash || echo sh)" -c "$1"
status=$?

${HOOKS.map(({ after = "" }) => after).join("\n")}
if [ ! -e ${HOOK_REPORT} ]; then
  find . -name node_modules -prune -o -name .jury -prune -o \\
    -type f -name '*.xml' -newer /tmp/started -exec grep -q '<testsuite' {} \\; \\
    -exec cat {} + >${JUNIT_REPORT}
fi
exit $status
`;
const FILES: Files = {
  ".jury/run.sh": SCRIPT,
  ...filesIn(
    ".jury/hooks",
    Object.fromEntries(HOOKS.flatMap(({ files }) => Object.entries(files))),
  ),
};

export interface TestRequest {
  workspace: Workspace;
  tree: InstalledTree;
  command: string;
  env?: Record<string, string>;
  collect?: string[];
}

export interface TestRun {
  basis: SuiteRun["basis"];
  /** Empty when the command gave no report. */
  entries: ReportedTest[];
  /** The whole command as one test, named by the command. */
  exitStatus: ReportedTest;
  output: string;
  result: CommandResult;
}

/** One run of a test command on the installed tree, with no network. No failure keeps a later test from running. */
export async function runTests(request: TestRequest, sandbox: Sandbox): Promise<TestRun> {
  const { workspace, tree, command, env, collect = [] } = request;
  const plain: RunCommand = async (given) => {
    const result = await sandbox.run({
      argv: ["sh", ".jury/run.sh", given.command],
      ...commandIn(tree, { ...FILES, ...given.files }),
      env: { ...tree.env, CI: "true", NO_COLOR: "1", ...given.env },
      limits: {
        ...DEFAULT_LIMITS,
        timeoutMs: workspace.limits?.timeoutMs ?? DEFAULT_LIMITS.timeoutMs,
        memoryMb: workspace.limits?.memoryMb ?? DEFAULT_LIMITS.memoryMb,
        reservesMemory: RUNNERS.get(workspace.language)?.reservesMemory,
        cpus: workspace.limits?.cpus,
      },
      collect: [HOOK_REPORT, JUNIT_REPORT, ...collect],
    });
    if (result.ending === "missing") throw new Unavailable(beyondSandbox(result));
    return { result, entries: readReport(result.collected) };
  };
  const { readText } = tree.project;
  const run = FRAMEWORKS.reduce((inner, each) => each.wrap?.(inner, readText) ?? inner, plain);
  const { result, entries } = await run({ command, env });

  const printed = [result.stdout, result.stderr, limitPassed(result)];
  const output = lastPart(printed.filter(Boolean).join("\n"), OUTPUT_CHARACTERS);
  const exitStatus: ReportedTest =
    result.exitCode === 0
      ? { name: command, status: "pass" }
      : { name: command, status: "fail", message: output };
  return {
    basis: entries ? "report" : "exit-status",
    entries: entries ?? [],
    exitStatus,
    output,
    result,
  };
}

function readReport(collected: Files): ReportedTest[] | null {
  const hooked = collected[HOOK_REPORT];
  if (hooked !== undefined) return readHookReport(hooked);
  return readJunitReport(collected[JUNIT_REPORT] ?? "");
}

function limitPassed({ ending }: CommandResult): string {
  if (ending === "exited") return "";
  return `The test command was stopped at its ${ending.replace("timeout", "time")} limit.`;
}

import type { Workspace } from "../../core/record/check.ts";
import type { SuiteRun } from "../../core/record/evidence.ts";
import type { Files } from "../../core/record/files.ts";
import type { CommandResult, Sandbox } from "../../sandbox/contract.ts";
import { Unavailable } from "../run/prepared-workspace.ts";
import pytestPlugin from "../../languages/python/project/hooks/jury_pytest_plugin.py?raw";
import pythonReport from "../../languages/python/project/hooks/jury_report.py?raw";
import mochaReporter from "../../languages/javascript/project/hooks/mocha-reporter.cjs?raw";
import nodeReporter from "../../languages/javascript/project/hooks/node-reporter.cjs?raw";
import preload from "../../languages/javascript/project/hooks/preload.cjs?raw";
import scriptReport from "../../languages/javascript/project/hooks/report.cjs?raw";
import runScript from "./run.sh?raw";
import scriptCoverage from "../../languages/javascript/project/hooks/script-coverage.cjs?raw";
import siteCustomize from "../../languages/python/project/hooks/sitecustomize.py?raw";
import { beyondSandbox } from "./install-step.ts";
import { lastPart } from "../../core/source/last-part.ts";
import { commandIn, type InstalledTree } from "./installed-tree.ts";
import { type Entry, readGoReport, readHookReport, readJunitReport } from "./reports.ts";

const DEFAULT_LIMITS = { timeoutMs: 120_000, memoryMb: 2048, outputBytes: 8_000_000, diskMb: 2048 };
const OUTPUT_CHARACTERS = 4000;
const GO_RESTARTS = 8;
const HOOKS: Files = {
  ".jury/run.sh": runScript,
  ".jury/hooks/jury_pytest_plugin.py": pytestPlugin,
  ".jury/hooks/jury_report.py": pythonReport,
  ".jury/hooks/sitecustomize.py": siteCustomize,
  ".jury/hooks/mocha-reporter.cjs": mochaReporter,
  ".jury/hooks/node-reporter.cjs": nodeReporter,
  ".jury/hooks/preload.cjs": preload,
  ".jury/hooks/report.cjs": scriptReport,
  ".jury/hooks/script-coverage.cjs": scriptCoverage,
};
const HOOK_REPORT = ".jury/report.jsonl";
const JUNIT_REPORT = ".jury/junit.xml";
/** Node refuses to start unless reporters and destinations pair up, and the hooks bring their own. */
const NODE_REPORTER_OPTION = / --test-reporter(-destination)?[= ][^\s"\\]+/g;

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
  entries: Entry[];
  /** The whole command as one test, named by the command. */
  exitStatus: Entry;
  output: string;
  result: CommandResult;
}

/** One run of a test command on the installed tree, with no network. No failure keeps a later test from running. */
export async function runTests(request: TestRequest, sandbox: Sandbox): Promise<TestRun> {
  const first = await runCommand(request, sandbox, "");
  const entries = new Map(first.entries.map((entry) => [entry.name, entry]));
  const collected = { ...first.result.collected };
  // A panic ends its package's tests, so the rest are run without those that are over.
  for (let last = first, more = GO_RESTARTS; last.stopped.length > 0 && more > 0; more--) {
    if (last.result.ending !== "exited") break;
    const { stopped } = last;
    const isOpen = ({ name }: Entry): boolean => stopped.includes(name.split(" > ")[0] ?? "");
    const own = last.entries.filter(isOpen);
    const culprit = own.some(({ status }) => status === "fail") ? undefined : own.at(-1);
    if (culprit) entries.set(culprit.name, { ...culprit, status: "fail", message: last.output });
    const over = [...entries.values()].filter(
      (entry) => isOpen(entry) && entry.status !== "started",
    );
    const names = new Set(over.flatMap(({ name }) => / > (\w+)$/.exec(name)?.[1] ?? []));
    last = await runCommand(request, sandbox, ` -skip '^(${[...names].join("|")})$$'`);
    for (const entry of last.entries.filter(isOpen)) {
      if (!over.some(({ name }) => name === entry.name)) entries.set(entry.name, entry);
    }
    for (const [path, text] of Object.entries(last.result.collected)) {
      collected[path] = `${collected[path] ?? ""}\n${text}`;
    }
  }
  return { ...first, entries: [...entries.values()], result: { ...first.result, collected } };
}

async function runCommand(
  request: TestRequest,
  sandbox: Sandbox,
  goOptions: string,
): Promise<TestRun & { stopped: string[] }> {
  const { workspace, tree, command } = request;
  const manifest = await tree.project.read(["package.json"]);
  const files = { ...HOOKS };
  const plainManifest = manifest["package.json"]?.replace(NODE_REPORTER_OPTION, "");
  if (plainManifest && plainManifest !== manifest["package.json"]) {
    files["package.json"] = plainManifest;
  }
  const line = command
    .replace(NODE_REPORTER_OPTION, "")
    .replace(/(?<=\bgo test\b.*) --?failfast\b/g, "")
    .replace(/\bgo test\b/g, `$& -json${goOptions}`);
  const result = await sandbox.run({
    argv: ["sh", ".jury/run.sh", line],
    ...commandIn(tree, files),
    env: { ...tree.env, CI: "true", NO_COLOR: "1", GOPROXY: "off", ...request.env },
    limits: {
      ...DEFAULT_LIMITS,
      timeoutMs: workspace.limits?.timeoutMs ?? DEFAULT_LIMITS.timeoutMs,
      memoryMb: workspace.limits?.memoryMb ?? DEFAULT_LIMITS.memoryMb,
      cpus: workspace.limits?.cpus,
    },
    collect: [HOOK_REPORT, JUNIT_REPORT, ...(request.collect ?? [])],
  });
  if (result.ending === "missing") throw new Unavailable(beyondSandbox(result));

  const go = line.includes("go test -json") ? readGoReport(result.stdout) : null;
  const entries = go?.entries ?? readReport(result.collected);
  const printed = [go?.output ?? result.stdout, result.stderr, limitPassed(result)];
  const output = lastPart(printed.filter(Boolean).join("\n"), OUTPUT_CHARACTERS);
  const exitStatus: Entry =
    result.exitCode === 0
      ? { name: command, status: "pass" }
      : { name: command, status: "fail", message: output };
  return {
    basis: entries ? "report" : "exit-status",
    entries: entries ?? [],
    exitStatus,
    output,
    result,
    stopped: go?.stopped ?? [],
  };
}

function readReport(collected: Files): Entry[] | null {
  const hooked = collected[HOOK_REPORT];
  if (hooked !== undefined) return readHookReport(hooked);
  return readJunitReport(collected[JUNIT_REPORT] ?? "");
}

function limitPassed({ ending }: CommandResult): string {
  if (ending === "exited") return "";
  return `The test command was stopped at its ${ending.replace("timeout", "time")} limit.`;
}

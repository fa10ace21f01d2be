import type { Workspace } from "../../core/record/check.ts";
import type { SuiteRun } from "../../core/record/evidence.ts";
import type { Files } from "../../core/record/files.ts";
import type { CommandResult, Sandbox } from "../../sandbox/contract.ts";
import { Unavailable } from "../run/prepared-workspace.ts";
import { isRefused, refusalIn } from "../run/refused.ts";
import { counted, inlineCode, listed } from "../../core/present/text.ts";
import { beyondSandbox } from "./install-step.ts";
import { lastPart } from "../../core/source/last-part.ts";
import { commandIn, type InstalledTree } from "./installed-tree.ts";
import type { RunCommand } from "../../languages/ecosystem.ts";
import { ecosystemsOf, FRAMEWORKS } from "../../languages/ecosystems.ts";
import { filesIn } from "../../languages/language.ts";
import {
  type ReportedTest,
  readHookReport,
  readJunitReport,
} from "../../languages/suite-report.ts";
import { RUNNERS } from "../../languages/runners.ts";
import script from "./run-tests.sh?raw";

export const SUITE_MS = 120_000;
const DEFAULT_LIMITS = {
  timeoutMs: SUITE_MS,
  memoryMb: 2048,
  outputBytes: 8_000_000,
  diskMb: 2048,
};
const OUTPUT_CHARACTERS = 4000;
const HOOK_REPORT = ".jury/report.jsonl";
const JUNIT_REPORT = ".jury/junit.xml";
const HOOKS = FRAMEWORKS.flatMap(({ hooks }) => hooks ?? []);
const NOTES = ".jury/notes.txt";
const FILES: Files = {
  ".jury/run.sh": script,
  ".jury/before.sh": HOOKS.map(({ before }) => before).join("\n"),
  ".jury/after.sh": HOOKS.map(({ after = "" }) => after).join("\n"),
  ...filesIn(
    ".jury/hooks",
    Object.fromEntries(HOOKS.flatMap(({ files }) => Object.entries(files))),
  ),
};

/** A project's test files, parted into those to run and those that may be left out. */
export interface Scope {
  chosen: string[];
  others: string[];
}

export interface TestRequest {
  workspace: Workspace;
  tree: InstalledTree;
  command: string;
  env?: Record<string, string>;
  collect?: string[];
  /** A runner that cannot leave files out runs them all. */
  scope?: Scope;
}

export interface TestRun {
  basis: SuiteRun["basis"];
  /** Empty when the command gave no report. */
  entries: ReportedTest[];
  /** The whole command as one test, named by the command. */
  exitStatus: ReportedTest;
  output: string;
  /** Sentences on how the run differed from what the project asks for, such as a build that failed. */
  notes: string[];
  result: CommandResult;
}

/** One run of a test command on the installed tree, with no network. No failure keeps a later test from running. */
export async function runTests(request: TestRequest, sandbox: Sandbox): Promise<TestRun> {
  const { workspace, tree, command, env, collect = [], scope } = request;
  const prepared = await Promise.all(
    ecosystemsOf(workspace).map(
      async ({ tests }) => (await tests.prepare?.(tree.project, tree.environment ?? {})) ?? [],
    ),
  );
  const files = {
    ...FILES,
    ".jury/prepare.sh": prepared.flat().join("\n"),
    ...(scope && { ".jury/scope.json": JSON.stringify(scope) }),
  };
  const plain: RunCommand = async (given) => {
    const result = await sandbox.run({
      argv: ["sh", ".jury/run.sh", given.command],
      ...commandIn(tree, { ...files, ...given.files }),
      env: { ...tree.env, CI: "true", NO_COLOR: "1", ...given.env },
      limits: {
        ...DEFAULT_LIMITS,
        timeoutMs: workspace.limits?.timeoutMs ?? DEFAULT_LIMITS.timeoutMs,
        memoryMb: workspace.limits?.memoryMb ?? DEFAULT_LIMITS.memoryMb,
        reservesMemory: RUNNERS.get(workspace.language)?.reservesMemory,
        cpus: workspace.limits?.cpus,
      },
      collect: [HOOK_REPORT, JUNIT_REPORT, NOTES, ...collect],
    });
    if (result.ending === "missing") throw new Unavailable(beyondSandbox(result));
    return { result, entries: readReport(result.collected) };
  };
  const { readText } = tree.project;
  const run = FRAMEWORKS.reduce((inner, each) => each.wrap?.(inner, readText) ?? inner, plain);
  const { result, entries } = await run({ command: scoped(command, scope), env });

  const printed = [result.stdout, result.stderr, limitPassed(result)];
  const output = lastPart(printed.filter(Boolean).join("\n"), OUTPUT_CHARACTERS);
  const exitStatus: ReportedTest =
    result.exitCode === 0
      ? { name: command, status: "pass" }
      : { name: command, status: "fail", message: output };
  const tests = (entries ?? []).map((entry) => unlessRefused(entry, result));
  const whole = tests.length > 0 ? exitStatus : unlessRefused(exitStatus, result);
  const notes = (result.collected[NOTES] ?? "").slice(0, OUTPUT_CHARACTERS).split("\n");
  return {
    basis: entries ? "report" : "exit-status",
    entries: tests,
    exitStatus: whole,
    output,
    notes: [...notes, noteOnRefused([...tests, whole].filter(isRefused))].filter(Boolean),
    result,
  };
}

/** A test that the sandbox stopped has neither passed nor failed. */
function unlessRefused(test: ReportedTest, result: CommandResult): ReportedTest {
  const failure = `${test.message ?? ""}\n${test.error?.message ?? ""}`;
  const message = test.status === "fail" ? refusalIn(failure, result) : undefined;
  return message ? { name: test.name, status: "skipped", message } : test;
}

function noteOnRefused(refused: ReportedTest[]): string {
  const [first] = refused;
  if (!first) return "";
  const names = refused.map(({ name }) => inlineCode(name));
  return `${counted(refused.length, "test")} of the project could not be run: ${listed(names, 3)}. ${first.message}`;
}

export function onlyTests(request: TestRequest, names: string[]): TestRequest {
  return FRAMEWORKS.reduce((narrowed, frameworks) => {
    const { command, env } = frameworks.only(narrowed.command, names);
    return { ...narrowed, command, env: { ...narrowed.env, ...env } };
  }, request);
}

function scoped(command: string, scope: Scope | undefined): string {
  return FRAMEWORKS.reduce((narrowed, frameworks) => {
    const paths = scope?.chosen.filter((path) => frameworks.testPath.test(path)) ?? [];
    return paths.length > 0 ? (frameworks.within?.(narrowed, paths) ?? narrowed) : narrowed;
  }, command);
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

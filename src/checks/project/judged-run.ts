import { inlineCode } from "../../core/present/text.ts";
import type { Workspace } from "../../core/record/check.ts";
import type { ProjectResult } from "../../core/record/evidence.ts";
import type { Change } from "../../core/record/files.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import { Unavailable } from "../run/prepared-workspace.ts";
import { isRefused } from "../run/refused.ts";
import type { CheckContext } from "../context.ts";
import { installTree } from "./installed-tree.ts";
import type { ReportedTest } from "../../languages/suite-report.ts";
import {
  asResult,
  compareRuns,
  entriesOf,
  isInside,
  losesSubtests,
  resultFinder,
} from "./results.ts";
import { runTests, type Scope, type TestRequest, type TestRun } from "./run-tests.ts";
import { FRAMEWORKS } from "../../languages/ecosystems.ts";

const TEST_STEP = /test|spec|jest|mocha/;

/** A test command, and how each of its tests ended on the untouched code. */
export interface Suite {
  workspace: Workspace;
  command: string;
  baseline: ProjectResult[];
  /** The baseline met a limit, so what it lacks and the test that it ended in are not known. */
  wasStopped: boolean;
  /** Where only some of its files run. */
  scope?: Scope;
  context: CheckContext;
}

/** A run of the suite on one tree, read against the baseline. */
export interface JudgedRun {
  run: TestRun;
  /** Every test that ran, and every one of the baseline's that did not. */
  results: Map<string, ProjectResult>;
  find: (name: string) => ReportedTest | undefined;
  /** They fail, and did not before. Among them are those that the baseline never ran. */
  failing: ProjectResult[];
  /** They passed before, and were skipped or never ran. */
  absent: ProjectResult[];
  /** The sandbox stopped them, and had not before. */
  refused: ProjectResult[];
  /** They failed on one run of two, and had been steady. */
  unsteady: string[];
}

export async function requestFor(
  { workspace, command, context, scope }: Suite,
  change: Change,
): Promise<TestRequest> {
  const tree = await installTree(workspace, context, change);
  if (tree.type === "unavailable") throw new Unavailable(tree.fault);
  return { workspace, tree, command, scope };
}

/** Why some of a run's tests were never started, if that is so. */
export async function whyCutShort(
  { context, workspace, command }: Suite,
  { result, entries }: TestRun,
): Promise<string | undefined> {
  if (result.ending !== "exited")
    return `it reached its ${result.ending.replace("timeout", "time")} limit`;
  const unfinished = entries.find(({ status }) => status === "started");
  if (unfinished) return `its process ended in ${inlineCode(unfinished.name)}`;
  if (result.exitCode === 0) return undefined;
  const { readText } = new WorkspaceFiles(context.projects, workspace);
  let spelled = command;
  for (const each of FRAMEWORKS) spelled = (await each.spellOut?.(spelled, readText)) ?? spelled;
  const steps = spelled.split("&&");
  const isChained =
    steps.filter((step) => !step.trim().startsWith("cd ") && TEST_STEP.test(step)).length > 1;
  return isChained ? "one of its steps failed, and any after that one did not run" : undefined;
}

/** Whatever is worse than in the baseline gets a second run, unless `other` was one already. */
export async function judgeRun(suite: Suite, change: Change, other?: TestRun): Promise<JudgedRun> {
  const { baseline, context } = suite;
  const request = await requestFor(suite, change);
  const run = await runTests(request, context.sandbox);
  const find = resultFinder(run, baseline);
  const before = new Map(baseline.map(({ name, status }) => [name, status]));
  const results = new Map(entriesOf(run).map((entry) => [entry.name, asResult(entry)]));
  for (const old of baseline) {
    const entry = find(old.name);
    const result: ProjectResult = entry ? asResult(entry) : { name: old.name, status: "missing" };
    results.set(old.name, old.status === "flaky" ? old : result);
  }

  const failedToLoad = baseline.filter(({ status }) => status === "fail").map(({ name }) => name);
  const withSubtests = new Map(baseline.flatMap((old) => (old.subtests ? [[old.name, old]] : [])));
  // Two runs that both meet a limit stop at different tests.
  const isStoppedAgain = suite.wasStopped && run.result.ending !== "exited";
  const stopped = [...results.values()].filter(isRefused);
  const isWorse = (result: ProjectResult): boolean => {
    const { name, status } = result;
    if (stopped.some((each) => each.name === name || isInside(each.name, name))) return false;
    if (isStoppedAgain && (find(name)?.status !== "fail" || name === run.exitStatus.name))
      return false;
    if (status === "pass" || status === "flaky") return false;
    if (before.get(name) === "pass") return true;
    if (losesSubtests(withSubtests.get(name), result)) return true;
    if (status !== "fail" || before.get(name) === "fail") return false;
    return before.has(name) || !failedToLoad.some((group) => isInside(group, name));
  };
  const suspects = [...results.values()].filter(isWorse);
  if (suspects.length > 0 && run.result.ending === "exited") {
    const isRepeat = ({ name }: ProjectResult): boolean =>
      other?.entries.some((entry) => entry.name === name && entry.status === "fail") ?? false;
    const again =
      other && suspects.every(isRepeat) ? other : await runTests(request, context.sandbox);
    const findAgain = resultFinder(again, baseline);
    for (const first of suspects) {
      const second = findAgain(first.name);
      if (second) results.set(first.name, compareRuns(first, asResult(second)));
    }
  }
  const worse = [...results.values()].filter(isWorse);
  return {
    run,
    results,
    find,
    failing: worse.filter(({ status }) => status === "fail"),
    absent: worse.filter(({ status }) => status !== "fail"),
    refused: stopped.filter(({ name }) => before.get(name) !== "skipped"),
    unsteady: suspects
      .map(({ name }) => name)
      .filter((name) => results.get(name)?.status === "flaky"),
  };
}

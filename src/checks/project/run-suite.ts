import { changedPaths, partOf } from "../../core/patch/change.ts";
import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import {
  type Cell,
  MOST_LISTED,
  type ProjectResult,
  type SuiteEffect,
} from "../../core/record/evidence.ts";
import type { Change } from "../../core/record/files.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import type { CheckContext } from "../context.ts";
import { NO_TEST_COMMAND } from "../baseline/baseline.ts";
import { runBothWays, unrunTestFiles } from "./changed-tests.ts";
import { isAssertion } from "./failure-kind.ts";
import { judgeRun, type Suite, whyCutShort } from "./judged-run.ts";
import { lastPart } from "../../core/source/last-part.ts";
import type { ReportedTest } from "../../languages/suite-report.ts";
import { bounded } from "./results.ts";
import type { TestRun } from "./run-tests.ts";
import { detectTestCommand } from "../../languages/ecosystems.ts";
import { sidesOf } from "./test-side.ts";

const BROKEN_TESTS_SHOWN = 5;
const DETAILED_CELLS = 40;
const MESSAGE_CHARACTERS = 300;

/** The suite of a workspace, or the one that a change brings where there was none. */
export async function suiteOf(
  spec: Change & Pick<SpecOf<"validate">, "workspace" | "baseline">,
  context: CheckContext,
): Promise<Suite | undefined> {
  let command = spec.baseline?.command ?? spec.workspace.testCommand?.trim();
  if (!command) {
    const tree = new WorkspaceFiles(context.projects, spec.workspace, partOf(spec));
    command = (await detectTestCommand(await tree.paths(), tree.readText)) ?? undefined;
  }
  if (!command) return undefined;
  const workspace = { ...spec.workspace, testCommand: command };
  return {
    workspace,
    command,
    baseline: spec.baseline?.results ?? [],
    wasStopped: spec.baseline?.stopped ?? false,
    context,
  };
}

/** Evidence for the spec's tests of the forms `project` and `suite`, from the tree as it is delivered. */
export async function runSuite(
  spec: SpecOf<"validate">,
  context: CheckContext,
): Promise<ResultOf<"validate" | "unavailable">> {
  const suite = await suiteOf(spec, context);
  if (!suite) return NO_TEST_COMMAND;
  const change = partOf(spec);
  const original = new WorkspaceFiles(context.projects, suite.workspace);
  const before = await original.read(changedPaths(change));
  const sides = await sidesOf(change, before, suite.workspace, original);

  const delivered = await judgeRun(suite, change);
  const { run, results, find, failing, absent } = delivered;
  // Only a change to the tests can excuse a test that no longer runs.
  const isExcusable =
    sides.testPaths.length > 0 && failing.length === 0 && run.result.ending === "exited";
  const further = isExcusable ? await runBothWays(suite, sides, delivered) : undefined;
  const broken = further?.failing ?? [...failing, ...absent];

  const cells: Record<string, Cell> = {};
  for (const [index, { id, body }] of spec.tests.entries()) {
    if (body.form === "suite") cells[id] = cellFor(broken, run);
    if (body.form !== "project") continue;
    const result = results.get(body.name) ?? { name: body.name, status: "missing" };
    const cell = cellFor(result.status === "pass" ? [] : [result], run, find(body.name)?.error);
    cells[id] = index < DETAILED_CELLS ? cell : { ...cell, behaviour: {} };
  }
  const overruled = further?.overruled ?? [];
  const mended = suite.baseline.filter(({ name, status }) => {
    const isTurned = status === "fail" && results.get(name)?.status === "pass";
    return isTurned && !overruled.some((each) => each.name === name);
  });
  const effect: SuiteEffect = {
    broken: shortened(broken).map(({ name }) => name),
    unsteady: delivered.unsteady.slice(0, MOST_LISTED),
    overruled: shortened(overruled),
    mended: shortened(mended),
    proving: shortened(further?.proving ?? []),
    dropped: further?.dropped.slice(0, MOST_LISTED) ?? [],
    cutShort: await whyCutShort(suite, run),
    unrun: unrunTestFiles(change, delivered),
    passed: (run.basis === "report" ? run.entries : [run.exitStatus]).filter(
      ({ status }) => status === "pass",
    ).length,
  };
  const { ms, peakMemoryMb } = run.result;
  const report = {
    command: suite.command,
    basis: spec.baseline?.basis ?? run.basis,
    results: bounded(
      [...results.values()].filter(
        ({ name, status }) => status !== "missing" || broken.some((each) => each.name === name),
      ),
    ),
    output: run.output,
  };
  const existed = await original.sizes();
  const tampered = sides.testPaths.filter((path) => existed.has(path));
  return {
    type: "validate",
    evidence: { cells, ms, peakMemoryMb, coverage: [], suite: report, effect, tampered },
  };
}

function shortened(results: ProjectResult[]): ProjectResult[] {
  const telling = results.toSorted((a, b) => Number(b.handled ?? 0) - Number(a.handled ?? 0));
  return telling.slice(0, MOST_LISTED).map((result) => ({
    ...result,
    message: result.message && lastPart(result.message, MESSAGE_CHARACTERS),
  }));
}

function cellFor(broken: ProjectResult[], run: TestRun, error?: ReportedTest["error"]): Cell {
  const { ms, ending } = run.result;
  if (broken.length === 0) return { status: "pass", behaviour: {}, key: null, ms };
  const output = explain(broken, run);
  if (ending === "timeout" && !error)
    return { status: "timeout", behaviour: { output }, key: null, ms };
  const behaviour = error ? { output, exception: { ...error, deliberate: false } } : { output };
  const crashed = ending !== "exited" || (error !== undefined && !isAssertion(error));
  return { status: crashed ? "crash" : "wrong", behaviour, key: null, ms };
}

function explain(broken: ProjectResult[], run: TestRun): string {
  const lines = broken.slice(0, BROKEN_TESTS_SHOWN).map(({ name, status, message = "" }) => {
    if (status === "fail")
      return `${name} failed:\n${lastPart(message, broken.length > 1 ? 600 : 2000)}`;
    return status === "skipped" ? `${name} was skipped.` : `${name} did not run.`;
  });
  if (broken.length > BROKEN_TESTS_SHOWN) {
    lines.push(`${broken.length - BROKEN_TESTS_SHOWN} more tests do not pass.`);
  }
  if (broken.some(({ status }) => status === "missing")) {
    // Tests go missing when their file fails to load, and that failure says why.
    const cause = run.entries.find(
      (entry) => entry.status === "fail" && broken.some(({ name }) => name.startsWith(entry.name)),
    );
    lines.push(lastPart(cause?.message ?? run.output, 1500));
  }
  return lines.join("\n\n").trim();
}

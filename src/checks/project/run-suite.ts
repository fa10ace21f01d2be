import { changedPaths, partOf } from "../../core/patch/change.ts";
import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import { MOST_LISTED, type ProjectResult, type SuiteEffect } from "../../core/record/evidence.ts";
import type { Change } from "../../core/record/files.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import { isRefused } from "../run/refused.ts";
import type { CheckContext } from "../context.ts";
import { NO_TEST_COMMAND } from "../baseline/baseline.ts";
import { runBothWays, unrunTestFiles } from "./changed-tests.ts";
import { confirmingRun } from "./confirming-run.ts";
import { judgeRun, type Suite, whyCutShort } from "./judged-run.ts";
import { lastPart } from "../../core/source/last-part.ts";
import { partNear } from "./long-suite.ts";
import { asResult, bounded, entriesOf, resultFinder } from "./results.ts";
import { suiteCells } from "./suite-cells.ts";
import { detectTestCommand } from "../../languages/ecosystems.ts";
import { sidesOf } from "./test-side.ts";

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
  const whole = await suiteOf(spec, context);
  if (!whole) return NO_TEST_COMMAND;
  const change = partOf(spec);
  const original = new WorkspaceFiles(context.projects, whole.workspace);
  const before = await original.read(changedPaths(change));
  const sides = await sidesOf(change, before, whole.workspace, original);
  const existed = await original.sizes();
  const tampered = sides.testPaths.filter((path) => existed.has(path));
  const asked = spec.tests.flatMap(({ body }) => (body.form === "project" ? body.name : []));

  const earlier =
    spec.fresh && !spec.earlier?.suite.results.some(isRefused) ? spec.earlier : undefined;
  const confirmed = earlier && (await confirmingRun(whole, { change, sides, asked }, earlier));
  if (confirmed) {
    const { run, isWhole } = confirmed;
    const results = new Map(entriesOf(run).map((entry) => [entry.name, asResult(entry)]));
    const broken = earlier.effect.broken.flatMap((name) => results.get(name) ?? []);
    const cells = suiteCells(spec.tests, broken, {
      run,
      results,
      find: resultFinder(run, []),
      refused: [],
    });
    const { ms, peakMemoryMb } = run.result;
    const effect = { ...earlier.effect, isRerunPartial: !isWhole };
    const evidence = {
      cells,
      ms,
      peakMemoryMb,
      coverage: [],
      suite: earlier.suite,
      effect,
      tampered,
    };
    return { type: "validate", evidence };
  }

  const part = spec.baseline?.isTooLong ? await partNear(whole, change, asked) : undefined;
  const suite = part ?? whole;
  const delivered = await judgeRun(suite, change);
  const { run, results, failing, absent } = delivered;
  // Only a change to the tests can excuse a test that no longer runs.
  const isExcusable =
    sides.testPaths.length > 0 && failing.length === 0 && run.result.ending === "exited";
  const further = isExcusable ? await runBothWays(suite, change, sides, delivered) : undefined;
  const broken = further?.failing ?? [...failing, ...absent];

  // A test that fails only in the whole suite is not mended by passing in a part of it.
  const failsInPart = (name: string): boolean =>
    suite.baseline.some((old) => old.name === name && old.status === "fail");
  const unshown = part ? asked.filter((name) => !failsInPart(name)) : [];
  const shown = new Map([...results].filter(([name]) => !unshown.includes(name)));
  const cells = suiteCells(spec.tests, broken, { ...delivered, results: shown });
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
    part: suite.scope && { ran: suite.scope.chosen, others: suite.scope.others.length },
  };
  const { ms, peakMemoryMb } = run.result;
  const report = {
    command: suite.command,
    basis: part?.basis ?? spec.baseline?.basis ?? run.basis,
    results: bounded(
      [...results.values()].filter(
        ({ name, status }) => status !== "missing" || broken.some((each) => each.name === name),
      ),
    ),
    output: run.output,
    ms,
    ...(run.notes.length > 0 && { notes: run.notes }),
  };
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

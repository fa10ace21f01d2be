import { partOf } from "../../core/patch/change.ts";
import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { Cell, ProjectResult } from "../../core/record/evidence.ts";
import type { CheckContext } from "../context.ts";
import { NO_TEST_COMMAND } from "./baseline.ts";
import { lastPart } from "./last-part.ts";
import { prepareWorkspace } from "./prepare-workspace.ts";
import { openProjectFiles } from "./project-files.ts";
import type { Entry } from "./reports.ts";
import { asResult, bounded, compareRuns, resultFinder } from "./results.ts";
import { runTests, type TestRun } from "./run-tests.ts";
import { protectTests } from "./tampering.ts";

const BROKEN_TESTS_SHOWN = 5;
const DETAILED_CELLS = 40;

/** Evidence for the spec's tests of the forms `project` and `suite`. */
export async function runSuite(
  spec: SpecOf<"validate">,
  context: CheckContext,
): Promise<ResultOf<"validate" | "unavailable">> {
  const { workspace } = spec;
  const command = spec.baseline?.command ?? workspace.testCommand;
  if (!command?.trim()) return NO_TEST_COMMAND;
  const original = await openProjectFiles(workspace, context.projects);
  const { files, tampered } = await protectTests(spec.files, workspace, original);
  const change = partOf(spec, (path) => path in files || !(path in spec.files));
  const prepared = await prepareWorkspace(workspace, context, change);
  if (prepared.type === "unavailable") return prepared;

  const baseline = spec.baseline?.results ?? [];
  const before = new Map(baseline.map((result) => [result.name, result.status]));
  const passedBefore = [...before.keys()].filter((name) => before.get(name) === "pass");
  const named = spec.tests.flatMap(({ body }) => (body.form === "project" ? [body.name] : []));
  const request = { workspace, prepared, command };

  const run = await runTests(request, context.sandbox);
  const find = finderFor(run, baseline);
  const results = new Map(run.entries.map((entry) => [entry.name, asResult(entry)]));
  if (run.entries.length === 0 && !spec.baseline) results.set(command, asResult(run.exitStatus));
  for (const result of baseline) {
    if (result.status === "flaky") results.set(result.name, result);
  }
  const required = [...new Set([...passedBefore, ...named])];
  for (const name of required) {
    const entry = find(name);
    results.set(name, entry ? asResult(entry) : { name, status: "missing" });
  }

  // A test that failed before and fails now needs no second look.
  const suspects = required.filter(
    (name) => results.get(name)?.status !== "pass" && before.get(name) !== "fail",
  );
  if (suspects.length > 0 && run.result.ending === "exited") {
    const findAgain = finderFor(await runTests(request, context.sandbox), baseline);
    for (const name of suspects) {
      const [first, second] = [results.get(name), findAgain(name)];
      if (first && second) results.set(name, compareRuns(first, asResult(second)));
    }
  }

  const broken = (names: string[]): ProjectResult[] =>
    names
      .flatMap((name) => results.get(name) ?? [])
      .filter(({ status }) => status !== "pass" && status !== "flaky");
  const cells: Record<string, Cell> = {};
  for (const [index, { id, body }] of spec.tests.entries()) {
    if (body.form === "suite") cells[id] = cellFor(broken(passedBefore), run);
    if (body.form !== "project") continue;
    const cell = cellFor(broken([body.name]), run, find(body.name)?.error);
    cells[id] = index < DETAILED_CELLS ? cell : { ...cell, behaviour: {} };
  }
  const { ms, peakMemoryMb } = run.result;
  const basis = spec.baseline?.basis ?? run.basis;
  const suite = { command, basis, results: bounded([...results.values()]), output: run.output };
  return { type: "validate", evidence: { cells, ms, peakMemoryMb, coverage: [], suite, tampered } };
}

function finderFor(run: TestRun, baseline: ProjectResult[]): (name: string) => Entry | undefined {
  const find = resultFinder(run.entries, baseline);
  // A runner that began a report and ended with no test in it has passed nothing.
  const ranNothing = run.basis === "report" && run.entries.length === 0;
  return (name) => (name === run.exitStatus.name && !ranNothing ? run.exitStatus : find(name));
}

function cellFor(broken: ProjectResult[], run: TestRun, error?: Entry["error"]): Cell {
  const { ms, ending } = run.result;
  if (broken.length === 0) return { status: "pass", behaviour: {}, key: null, ms };
  const output = explain(broken, run);
  if (ending === "timeout" && !error)
    return { status: "timeout", behaviour: { output }, key: null, ms };
  const behaviour = error ? { output, exception: { ...error, deliberate: false } } : { output };
  const crashed = ending !== "exited" || (error !== undefined && !isAssertion(error));
  return { status: crashed ? "crash" : "wrong", behaviour, key: null, ms };
}

function isAssertion({ type, message }: NonNullable<Entry["error"]>): boolean {
  return /Assert|^Failed$/.test(type) || message.startsWith("expect(");
}

function explain(broken: ProjectResult[], run: TestRun): string {
  const lines = broken.slice(0, BROKEN_TESTS_SHOWN).map(({ name, status, message = "" }) => {
    if (status === "fail")
      return `${name} failed:\n${lastPart(message, broken.length > 1 ? 600 : 2000)}`;
    return status === "skipped" ? `${name} was skipped.` : `${name} did not run.`;
  });
  if (broken.length > BROKEN_TESTS_SHOWN) {
    lines.push(`${broken.length - BROKEN_TESTS_SHOWN} more tests no longer pass.`);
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

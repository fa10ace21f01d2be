import type { Cell, ProjectResult } from "../../core/record/evidence.ts";
import type { Test } from "../../core/record/test.ts";
import { lastPart } from "../../core/source/last-part.ts";
import type { ReportedTest } from "../../languages/suite-report.ts";
import { isAssertion } from "./failure-kind.ts";
import type { JudgedRun } from "./judged-run.ts";
import { blockedCell } from "../run/cell.ts";
import { isRefused } from "../run/refused.ts";
import type { TestRun } from "./run-tests.ts";

const BROKEN_TESTS_SHOWN = 5;
const DETAILED_CELLS = 40;

/** A cell for each test of the forms `suite` and `project`. */
export function suiteCells(
  tests: Test[],
  broken: ProjectResult[],
  { run, results, find, refused }: Pick<JudgedRun, "run" | "results" | "find" | "refused">,
): Record<string, Cell> {
  const cells: Record<string, Cell> = {};
  for (const [index, { id, body }] of tests.entries()) {
    if (body.form === "suite") cells[id] = cellFor(broken.length > 0 ? broken : refused, run);
    if (body.form !== "project") continue;
    const result = results.get(body.name) ?? { name: body.name, status: "missing" };
    const cell = cellFor(result.status === "pass" ? [] : [result], run, find(body.name)?.error);
    cells[id] = index < DETAILED_CELLS ? cell : { ...cell, behaviour: {} };
  }
  return cells;
}

function cellFor(broken: ProjectResult[], run: TestRun, error?: ReportedTest["error"]): Cell {
  const { ms, ending } = run.result;
  if (broken.length === 0) return { status: "pass", behaviour: {}, key: null, ms };
  if (broken.every(isRefused)) return blockedCell(broken[0]?.message ?? "", ms);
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

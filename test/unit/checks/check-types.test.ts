import { expect, test } from "vitest";
import type { CheckEvidence } from "../../../src/checks/check-type.ts";
import { checkType } from "../../../src/checks/check-types.ts";
import type { Cell, ProjectResult, SuiteRun } from "../../../src/core/record/evidence.ts";

function suite(status: ProjectResult["status"], basis: SuiteRun["basis"] = "report"): SuiteRun {
  return { command: "pytest", basis, results: [{ name: "test_a", status }], output: "" };
}

function validated(status: Cell["status"], run?: SuiteRun): CheckEvidence {
  const cells = { T1: { status, behaviour: {}, key: null, ms: 1 } };
  const evidence = { cells, ms: 1, peakMemoryMb: 1, coverage: [], suite: run };
  return { type: "validate", evidence };
}

test.each<[string, CheckEvidence, boolean]>([
  ["a wrong value", validated("wrong"), true],
  ["a crash", validated("crash"), true],
  ["a time-out", validated("timeout"), false],
  ["a faulty cell", validated("fault"), false],
  ["a flaky project test", validated("pass", suite("flaky")), false],
  ["a reported failure", { type: "baseline", suite: suite("fail") }, true],
  ["a bare failing exit", { type: "baseline", suite: suite("fail", "exit-status") }, false],
  ["a search", { type: "search", probes: { P1: ["a", null] }, separating: [] }, true],
  ["a slow search", { type: "search", probes: { P1: ["!timeout"] }, separating: [] }, false],
  ["a reproduction", { type: "reproduce", attempts: [], diagnosis: null }, false],
])("%s", (_name, result, cached) => {
  expect(checkType(result.type).cache?.isRepeatable(result) ?? false).toBe(cached);
});

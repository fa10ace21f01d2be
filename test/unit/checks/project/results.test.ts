import { expect, test } from "vitest";
import type { CheckContext } from "../../../../src/checks/context.ts";
import { takeBaseline } from "../../../../src/checks/baseline/baseline.ts";
import { runSuite } from "../../../../src/checks/project/run-suite.ts";
import type { SuiteRun } from "../../../../src/core/record/evidence.ts";
import { ALREADY_INSTALLED } from "../../../../src/sandbox/contract.ts";

type Report = Record<string, string>;
const workspace = { language: "text", mainFile: "", files: {}, testCommand: "check" };

/** A sandbox whose runs give these reports in turn, and then the last one again. */
function reporting(...reports: Report[]): CheckContext {
  async function run() {
    const report = reports.length > 1 ? reports.shift() : reports[0];
    const lines = Object.entries(report).map(([name, status]) =>
      JSON.stringify({ name, status, message: "why ".repeat(400) }),
    );
    return { ...ALREADY_INSTALLED, collected: { ".jury/report.jsonl": lines.join("\n") } };
  }
  return { sandbox: { run }, projects: null };
}

async function baselineOf(...reports: Report[]): Promise<SuiteRun> {
  return (await takeBaseline({ type: "baseline", workspace }, reporting(...reports))).suite;
}

async function evidenceOf(baseline: SuiteRun, ...reports: Report[]) {
  const tests = [{ id: "suite", origin: "project", body: { form: "suite", count: 0 } }];
  const spec = { type: "validate", workspace, files: {}, tests, baseline, fresh: false };
  return (await runSuite(spec, reporting(...reports))).evidence;
}

test("a test that failed or was flaky in the baseline is not blamed", async () => {
  const baseline = await baselineOf(
    { a: "pass", b: "pass", c: "fail" },
    { a: "pass", b: "fail", c: "fail" },
  );
  expect(baseline.results.map((result) => result.status)).toEqual(["pass", "flaky", "fail"]);
  const evidence = await evidenceOf(baseline, { a: "pass", b: "fail", c: "fail" });
  expect(evidence.cells.suite.status).toBe("pass");
});

test("a failure that passes when run again is shown as flaky", async () => {
  const evidence = await evidenceOf(await baselineOf({ a: "pass" }), { a: "fail" }, { a: "pass" });
  expect(evidence.cells.suite.status).toBe("pass");
  expect(evidence.suite.results).toMatchObject([{ name: "a", status: "flaky" }]);
});

test("a missing or skipped test has not passed", async () => {
  const evidence = await evidenceOf(await baselineOf({ a: "pass", b: "pass" }), { a: "skipped" });
  expect(evidence.cells.suite).toMatchObject({
    status: "wrong",
    behaviour: { output: "a was skipped.\n\nb did not run." },
  });
});

test("a huge suite gives a small result, in which every test still counts", async () => {
  const names = Array.from({ length: 20_000 }, (_, n) => `tests/test_many.py::test_number_${n}`);
  const all = (status: string): Report => Object.fromEntries(names.map((name) => [name, status]));
  const baseline = await baselineOf(all("pass"));
  expect((await evidenceOf(baseline, all("pass"))).cells.suite.status).toBe("pass");
  for (const status of ["fail", "skipped"]) {
    const evidence = await evidenceOf(baseline, { ...all("pass"), [names.at(-1)]: status });
    expect(evidence.cells.suite.status).toBe("wrong");
  }
  for (const result of [baseline, await evidenceOf(baseline, all("fail"))]) {
    expect(JSON.stringify(result).length).toBeLessThan(400_000);
  }
});

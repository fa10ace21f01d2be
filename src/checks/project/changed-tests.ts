import { changedPaths } from "../../core/patch/change.ts";
import type { ProjectResult, SuiteEffect } from "../../core/record/evidence.ts";
import type { Change } from "../../core/record/files.ts";
import { isTestModule } from "../../core/source/test-paths.ts";
import { isHandled } from "./failure-kind.ts";
import { type JudgedRun, judgeRun, requestFor, type Suite } from "./judged-run.ts";
import { asResult, hasFailed, isInside, resultFinder } from "./results.ts";
import { type NearTests, nearTests, smallScopeOf, WORTH_NARROWING_MS } from "./near-tests.ts";
import { runTests, type TestRequest } from "./run-tests.ts";
import type { Sides } from "./test-side.ts";
import { mayHoldTest } from "../../languages/ecosystems.ts";

type OldTests = Pick<JudgedRun, "results" | "failing" | "absent">;
type Findings = Pick<SuiteEffect, "overruled" | "proving" | "dropped"> & {
  /** Tests that it adds to a file that did not load before, and that fail. */
  failing: ProjectResult[];
};

/** The two further runs of a change that touches tests: the old tests on the new code, and the reverse. */
export async function runBothWays(
  suite: Suite,
  change: Change,
  { code, tests, testPaths }: Sides,
  delivered: JudgedRun,
): Promise<Findings> {
  const before = new Map(suite.baseline.map((result) => [result.name, result]));
  const changesCode = changedPaths(code).length > 0;
  const isSlow = delivered.run.result.ms >= WORTH_NARROWING_MS && delivered.run.basis === "report";
  const found = changesCode && isSlow && !suite.scope ? await nearTests(suite, change) : undefined;
  // Settings, data and shared helpers may bear on any test.
  const near = testPaths.every((path) => found?.all.includes(path)) ? found : undefined;
  const scope = (near && smallScopeOf(near, near.touched)) ?? suite.scope;
  const onOldCode = changesCode && (await requestFor({ ...suite, scope }, tests));
  const [underOld, proving] = await Promise.all([
    changesCode && before.size > 0 ? runOldTests(suite, code, delivered, near) : undefined,
    onOldCode ? provingTests(suite, onOldCode, [...delivered.results.values()]) : [],
  ]);
  const asTheyWere = underOld?.results ?? before;
  const statusNow = (name: string): string | undefined => delivered.results.get(name)?.status;

  const stillFailing = suite.baseline.flatMap(({ name, status }) => {
    const result = asTheyWere.get(name);
    return status === "fail" && result?.status === "fail" ? result : [];
  });
  const newlyFailing = underOld ? testsLostIn(underOld) : [];
  const overruled = [...newlyFailing, ...stillFailing].filter(
    ({ name }) => statusNow(name) !== "fail",
  );
  const isOverruled = (name: string): boolean => overruled.some((each) => each.name === name);
  return {
    overruled,
    proving: proving.filter(({ name }) => !isOverruled(name)),
    dropped: delivered.absent.map(({ name }) => name).filter((name) => !isOverruled(name)),
    failing: [...delivered.results.values()].filter(
      ({ name, status }) => status === "fail" && !asTheyWere.has(name),
    ),
  };
}

/** The files that the change touches are enough while nothing fails there. A failure needs the whole suite. */
async function runOldTests(
  suite: Suite,
  code: Change,
  delivered: JudgedRun,
  near: NearTests | undefined,
): Promise<OldTests> {
  const scope = near && smallScopeOf(near, near.nearest);
  if (!scope) return judgeRun(suite, code);
  const run = await runTests(await requestFor({ ...suite, scope }, code), suite.context.sandbox);
  const find = resultFinder(run, suite.baseline);
  const statusNow = (name: string): string | undefined => delivered.results.get(name)?.status;
  const results = new Map(suite.baseline.map((result) => [result.name, result]));
  const failsAnyway = (name: string): boolean =>
    results.get(name)?.status === "fail" && statusNow(name) === "fail";
  const due = suite.baseline.filter(({ name, status }) => {
    if (status === "fail") return !failsAnyway(name);
    const isTouched = near.touched.some((path) => mayHoldTest(path, name));
    return status === "pass" && (isTouched || statusNow(name) !== "pass");
  });
  const isClean =
    run.result.ending === "exited" &&
    due.every(({ name }) => find(name)?.status === "pass") &&
    run.entries.filter(hasFailed).every(({ name }) => failsAnyway(name));
  if (!isClean) return judgeRun(suite, code, run);
  for (const { name } of due) results.set(name, { name, status: "pass" });
  return { results, failing: [], absent: [] };
}

/** A file that fails to load is no test of its own: it is the reason why those in it fail. */
function testsLostIn({ failing, absent, results }: OldTests): ProjectResult[] {
  // In a run that went well, a test that was not found has not failed: it has a new name, or is not built.
  const wentWell = failing.length === 0 && results.values().some(({ status }) => status === "pass");
  if (wentWell) return absent.filter(({ status }) => status !== "missing");
  const unloadable = failing.filter((file) => absent.some(({ name }) => isInside(file.name, name)));
  return [
    ...failing.filter((result) => !unloadable.includes(result)),
    ...absent.map((test) => {
      const file = unloadable.find(({ name }) => isInside(name, test.name));
      return file ? { ...file, name: test.name } : test;
    }),
  ];
}

/** The tests that pass on the delivered tree, and fail or do not load without the change's code. */
export async function provingTests(
  suite: Suite,
  request: TestRequest,
  delivered: ProjectResult[],
): Promise<SuiteEffect["proving"]> {
  const run = await runTests(request, suite.context.sandbox);
  const find = resultFinder(run, []);
  const failures = run.entries.filter(hasFailed);
  const doubtful = suite.baseline.filter(({ status }) => status === "flaky" || status === "fail");
  const known = new Set(doubtful.map(({ name }) => name));

  const proving: SuiteEffect["proving"] = [];
  for (const { name, status } of delivered) {
    if (status !== "pass" || known.has(name)) continue;
    const own = find(name);
    const entry = own ?? failures.find((failure) => isInside(failure.name, name));
    if (!entry || !hasFailed(entry)) continue;
    // A bare exit status does not say why it failed, so it may be a result that moved.
    const handled =
      run.basis === "exit-status" ||
      (own !== undefined && (await isHandled(own, request.tree.project)));
    proving.push({ ...asResult(entry), name, handled });
  }
  return proving;
}

/** Test files that a change writes, where the report names tests by file and none of theirs ran. */
export function unrunTestFiles({ files }: Change, { run }: JudgedRun): string[] {
  const ran = run.entries.filter(({ status }) => status !== "skipped").map(({ name }) => name);
  const hasRun = (path: string): boolean => ran.some((name) => mayHoldTest(path, name));
  const modules = Object.keys(files).filter(isTestModule);
  return run.basis === "report" ? modules.filter((path) => !hasRun(path)) : [];
}

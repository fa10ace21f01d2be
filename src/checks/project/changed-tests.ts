import { changedPaths } from "../../core/patch/change.ts";
import type { ProjectResult, SuiteEffect } from "../../core/record/evidence.ts";
import type { Change } from "../../core/record/files.ts";
import { isTestModule } from "../../core/source/test-paths.ts";
import { isHandled } from "./failure-kind.ts";
import { type JudgedRun, judgeRun, requestFor, type Suite } from "./judged-run.ts";
import { asResult, hasFailed, isInside, resultFinder } from "./results.ts";
import { runTests } from "./run-tests.ts";
import type { Sides } from "./test-side.ts";
import { mayHoldTest } from "../../languages/ecosystems.ts";

type Findings = Pick<SuiteEffect, "overruled" | "proving" | "dropped"> & {
  /** Tests that it adds to a file that did not load before, and that fail. */
  failing: ProjectResult[];
};

/** The two further runs of a change that touches tests: the old tests on the new code, and the reverse. */
export async function runBothWays(
  suite: Suite,
  { code, tests }: Sides,
  delivered: JudgedRun,
): Promise<Findings> {
  const before = new Map(suite.baseline.map((result) => [result.name, result]));
  const changesCode = changedPaths(code).length > 0;
  const [underOld, proving] = await Promise.all([
    changesCode && before.size > 0 ? judgeRun(suite, code) : undefined,
    changesCode ? provingTests(suite, tests, delivered) : [],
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

/** A file that fails to load is no test of its own: it is the reason why those in it fail. */
function testsLostIn({ failing, absent }: JudgedRun): ProjectResult[] {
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
async function provingTests(
  suite: Suite,
  tests: Change,
  delivered: JudgedRun,
): Promise<SuiteEffect["proving"]> {
  const request = await requestFor(suite, tests);
  const run = await runTests(request, suite.context.sandbox);
  const find = resultFinder(run, []);
  const failures = run.entries.filter(hasFailed);
  const doubtful = suite.baseline.filter(({ status }) => status === "flaky" || status === "fail");
  const known = new Set(doubtful.map(({ name }) => name));

  const proving: SuiteEffect["proving"] = [];
  for (const { name, status } of delivered.results.values()) {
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

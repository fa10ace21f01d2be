import { changedPaths } from "../../core/patch/change.ts";
import type { SpecOf } from "../../core/record/check.ts";
import type { ProjectResult } from "../../core/record/evidence.ts";
import { MOST_LISTED } from "../../core/record/evidence.ts";
import type { Change } from "../../core/record/files.ts";
import { provingTests } from "./changed-tests.ts";
import { requestFor, type Suite } from "./judged-run.ts";
import {
  filesHolding,
  nearTests,
  scopeOf,
  smallScopeOf,
  WORTH_NARROWING_MS,
} from "./near-tests.ts";
import { asResult, entriesOf, hasFailed } from "./results.ts";
import { onlyTests, runTests, type TestRun } from "./run-tests.ts";
import type { Sides } from "./test-side.ts";

type Earlier = NonNullable<SpecOf<"validate">["earlier"]>;

/**
 * Runs again only the tests that decide. Undefined unless each ends as it did before, and then the
 * whole check has to be repeated. `isWhole` where no test was left out.
 */
export async function confirmingRun(
  suite: Suite,
  { change, sides, asked }: { change: Change; sides: Sides; asked: string[] },
  { suite: report, effect }: Earlier,
): Promise<{ run: TestRun; isWhole: boolean } | undefined> {
  const isQuick = (report.ms ?? 0) < WORTH_NARROWING_MS;
  if (isQuick || report.basis !== "report" || effect.cutShort) return undefined;
  const known = new Set(suite.baseline.map(({ name }) => name));
  const before = new Map(report.results.map((result) => [result.name, result.status]));
  const added = effect.part
    ? []
    : report.results.filter(({ name, status }) => !known.has(name) && status === "pass");
  const turned = [...effect.mended, ...effect.proving, ...added].map(({ name }) => name);
  const names = [...new Set([...effect.broken, ...turned, ...asked])];

  const tests = await nearTests(suite, change);
  const holding = filesHolding(tests, names);
  // The old tests have had a second run on this code, so no flaky one is missed by leaving them out.
  const ranTwice =
    effect.broken.length > 0 || (sides.testPaths.length > 0 && changedPaths(sides.code).length > 0);
  const isByName = ranTwice && names.length > 0 && names.length < MOST_LISTED;
  const part = effect.part && scopeOf(tests, effect.part.ran);
  const scope =
    smallScopeOf(tests, isByName ? holding : [...new Set([...tests.near, ...holding])]) ?? part;
  const narrowed = { ...suite, scope };
  const request = await requestFor(narrowed, change);
  const run = await runTests(isByName ? onlyTests(request, names) : request, suite.context.sandbox);

  const isWhole = !isByName && !scope;
  const entries = isWhole ? entriesOf(run) : run.entries;
  const now = new Map(entries.map((entry) => [entry.name, asResult(entry)]));
  const isRepeated = (name: string): boolean =>
    now.has(name) && now.get(name)?.status === before.get(name);
  const wasFailing = (name: string): boolean => ["fail", "flaky"].includes(before.get(name) ?? "");
  const expected = isWhole
    ? report.results.filter(({ status }) => status === "pass").map(({ name }) => name)
    : [];
  const agrees =
    // A part's own baseline says which tests count as mended.
    (!effect.part || asked.every((name) => turned.includes(name))) &&
    run.result.ending === "exited" &&
    entries.some(({ status }) => status !== "skipped") &&
    [...names, ...expected].every(isRepeated) &&
    entries.filter(hasFailed).every(({ name }) => wasFailing(name));
  if (!agrees) return undefined;
  if (effect.proving.length === 0) return { run, isWhole };

  const passing: ProjectResult[] = effect.proving.map(({ name }) => ({ name, status: "pass" }));
  const onOldCode = await requestFor(narrowed, sides.tests);
  const proving = await provingTests(
    suite,
    isByName ? onlyTests(onOldCode, names) : onOldCode,
    passing,
  );
  return proving.length === passing.length ? { run, isWhole } : undefined;
}

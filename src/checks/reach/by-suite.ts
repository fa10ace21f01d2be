import { compose, partOf } from "../../core/patch/change.ts";
import type { SpecOf } from "../../core/record/check.ts";
import type { Change, Files } from "../../core/record/files.ts";
import { type ChangedCode, heartOf, isReached } from "../../core/source/changed-code.ts";
import type { CheckContext } from "../context.ts";
import { traceTests } from "../project/coverage.ts";
import { requestFor, type Suite } from "../project/judged-run.ts";
import { nearTests, scopeOf, smallScopeOf, WORTH_NARROWING_MS } from "../project/near-tests.ts";
import { entriesOf, hasFailed, isInside } from "../project/results.ts";
import { suiteOf } from "../project/run-suite.ts";
import { runTests, type TestRun } from "../project/run-tests.ts";
import { FAULT_TEXT } from "./planted-fault.ts";
import { coverageFrom, NOT_SEEN, type Sighting, sightByFaults } from "./sighting.ts";

/** What the project's passing tests run of a change. */
export async function sightBySuite(
  spec: SpecOf<"reach">,
  changed: ChangedCode[],
  context: CheckContext,
): Promise<Sighting> {
  const whole = await suiteOf(spec, context);
  if (!whole) return NOT_SEEN;
  const change = partOf(spec);
  const isSlow = spec.part ?? (spec.baseline?.ms ?? 0) >= WORTH_NARROWING_MS;
  const tests = isSlow ? await nearTests(whole, change) : undefined;
  const suite = { ...whole, scope: tests && spec.part && scopeOf(tests, spec.part) };
  // Coverage does not say which test ran a line, so it is enough only where no test fails.
  const isTrusted = (run: TestRun): boolean => spec.movesSuite || !run.entries.some(hasFailed);

  const scope = tests && !suite.scope ? smallScopeOf(tests, tests.near) : undefined;
  if (scope) {
    const near = await traceChange({ ...suite, scope }, change, changed);
    const isAllReached = changed.every((code) => isReached(code, near.covered.coverage));
    if (isAllReached && isTrusted(near.run)) return near.covered;
  }
  const { run, covered } = await traceChange(suite, change, changed);
  const { coverage } = covered;
  const isCovered = heartOf(changed).some((code) => isReached(code, coverage));
  if (isCovered && isTrusted(run)) return covered;

  const passing = entriesOf(run).filter(({ status }) => status === "pass");
  const names = [...passing, ...suite.baseline.filter(({ status }) => status === "pass")].map(
    ({ name }) => name,
  );
  const isCaught = async (files: Files): Promise<boolean> => {
    const request = await requestFor(suite, compose(change, { files }));
    const faulty = await runTests(request, context.sandbox);
    // A build or a linter may refuse the fault itself, and then no test has met it.
    if (faulty.notes.length > run.notes.length) return false;
    const { stdout, stderr } = faulty.result;
    const wasMet = (stdout + stderr).includes(FAULT_TEXT);
    return entriesOf(faulty)
      .filter(hasFailed)
      .some(({ name }) => {
        if (names.includes(name)) return wasMet || name !== suite.command;
        return wasMet && names.some((test) => isInside(name, test));
      });
  };
  const sighting = await sightByFaults(spec.files, changed, isCaught);
  if (sighting.isReached) return isCovered ? covered : sighting;
  if (spec.movesSuite) return { ...covered, isPartial: coverage.length === 0 };
  return isCovered ? NOT_SEEN : { ...NOT_SEEN, coverage };
}

async function traceChange(
  suite: Suite,
  change: Change,
  changed: ChangedCode[],
): Promise<{ run: TestRun; covered: Sighting }> {
  const paths = new Set(changed.map(({ path }) => path));
  const env = { JURY_WATCHED_FILES: JSON.stringify([...paths]) };
  const request = { ...(await requestFor(suite, change)), env };
  const { run, places, alwaysEqual: returns } = await traceTests(request, suite.context.sandbox);
  const coverage = coverageFrom(places.filter(({ path }) => paths.has(path)));
  const alwaysEqual = returns.find(({ path, line }) =>
    changed.some((code) => isReached(code, [{ path, covered: [line], uncovered: [] }])),
  );
  return { run, covered: { isReached: true, coverage, isPartial: false, alwaysEqual } };
}

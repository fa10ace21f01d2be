import { compose, partOf } from "../../core/patch/change.ts";
import type { SpecOf } from "../../core/record/check.ts";
import type { Files } from "../../core/record/files.ts";
import { type ChangedCode, heartOf, isReached } from "../../core/source/changed-code.ts";
import type { CheckContext } from "../context.ts";
import { traceTests } from "../project/coverage.ts";
import { requestFor } from "../project/judged-run.ts";
import { entriesOf, hasFailed, isInside } from "../project/results.ts";
import { suiteOf } from "../project/run-suite.ts";
import { runTests } from "../project/run-tests.ts";
import { FAULT_TEXT } from "./planted-fault.ts";
import { coverageFrom, NOT_SEEN, type Sighting, sightByFaults } from "./sighting.ts";

/** What the project's passing tests run of a change. */
export async function sightBySuite(
  spec: SpecOf<"reach">,
  changed: ChangedCode[],
  context: CheckContext,
): Promise<Sighting> {
  const suite = await suiteOf(spec, context);
  if (!suite) return NOT_SEEN;
  const change = partOf(spec);
  const paths = new Set(changed.map(({ path }) => path));
  const env = { JURY_WATCHED_FILES: JSON.stringify([...paths]) };
  const {
    run,
    places,
    alwaysEqual: returns,
  } = await traceTests({ ...(await requestFor(suite, change)), env }, context.sandbox);
  const coverage = coverageFrom(places.filter(({ path }) => paths.has(path)));
  const isCovered = heartOf(changed).some((code) => isReached(code, coverage));
  const alwaysEqual = returns.find(({ path, line }) =>
    changed.some((code) => isReached(code, [{ path, covered: [line], uncovered: [] }])),
  );
  const covered = { isReached: true, coverage, isPartial: false, alwaysEqual };
  // Coverage does not say which test ran a line, so it is enough only where no test fails.
  if (isCovered && (spec.movesSuite || !run.entries.some(hasFailed))) return covered;

  const passing = entriesOf(run).filter(({ status }) => status === "pass");
  const names = [...passing, ...suite.baseline.filter(({ status }) => status === "pass")].map(
    ({ name }) => name,
  );
  const isCaught = async (files: Files): Promise<boolean> => {
    const request = await requestFor(suite, compose(change, { files }));
    const faulty = await runTests(request, context.sandbox);
    // A build or a linter may refuse the fault itself, and then no test has met it.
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

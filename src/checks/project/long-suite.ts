import type { SuiteRun } from "../../core/record/evidence.ts";
import type { Change } from "../../core/record/files.ts";
import { baselineFrom } from "../baseline/baseline.ts";
import { requestFor, type Suite } from "./judged-run.ts";
import { filesHolding, nearTests, scopeOf } from "./near-tests.ts";
import { entriesOf, hasFailed } from "./results.ts";
import { runTests } from "./run-tests.ts";

/**
 * In place of a suite that takes too long, its test files near the change and those of the named
 * tests, with a baseline of their own. Undefined where there are none that end in time.
 */
export async function partNear(
  suite: Suite,
  change: Change,
  names: string[],
): Promise<(Suite & { basis: SuiteRun["basis"] }) | undefined> {
  const { sandbox } = suite.context;
  const tests = await nearTests(suite, change);
  const named = filesHolding(tests, names);
  const choices =
    tests.near.length > tests.nearest.length ? [tests.near, tests.nearest] : [tests.near];
  for (const paths of choices) {
    const chosen = [...new Set([...paths, ...named])];
    if (chosen.length === 0 || chosen.length === tests.all.length) continue;
    const scope = scopeOf(tests, chosen);
    const request = await requestFor({ ...suite, scope }, { files: {} });
    const first = await runTests(request, sandbox);
    if (first.result.ending !== "exited") continue;
    // A failure that the change seems to mend must not be a flaky one.
    const second = entriesOf(first).some(hasFailed) ? await runTests(request, sandbox) : first;
    const { results, basis } = await baselineFrom(request, first, second);
    return { ...suite, scope, baseline: results, wasStopped: false, basis };
  }
  return undefined;
}

import type { Proposal } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import { cellOf, resultOf } from "./results.ts";
import type { CaseState } from "./state.ts";

/** Counts tests as their runner does, to which one script may be many. */
export function countTests(
  state: CaseState,
  proposal: Proposal,
  tests: Test[],
): { passed: number; failed: number; skipped: number } {
  const count = { passed: 0, failed: 0, skipped: 0 };
  for (const test of tests) {
    const result = resultOf(state, proposal, test);
    const { passed = 0, failed = 0, skipped = 0 } = cellOf(state, proposal, test)?.tally ?? {};
    count.skipped += skipped;
    if (result === "pass") count.passed += Math.max(1, passed);
    if (result !== "fail") continue;
    // Where a file fails as a whole, as with a late error, none of its passes stands.
    count.passed += failed > 0 ? passed : 0;
    count.failed += failed || Math.max(1, passed);
  }
  return count;
}

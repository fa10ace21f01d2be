import { TEST_MS } from "../record/time-limits.ts";
import type { Proposal } from "../record/debate.ts";
import type { Cell } from "../record/evidence.ts";
import { leaderOf } from "./leader.ts";
import { cellOf, liveTests, ORIGINAL } from "./results.ts";
import type { CaseState } from "./state.ts";

function cellsOnUsersTests(state: CaseState, proposal: Proposal | undefined): Cell[] {
  if (!proposal) return [];
  return liveTests(state)
    .filter(({ origin, body }) => origin === "user" && body.form !== "suite")
    .flatMap((test) => cellOf(state, proposal, test) ?? []);
}

/**
 * The user's own runner has no time limit, so ours must not be all that fails the best proposal.
 * Where the original ran out of time too, slowness may be the bug, and waiting would pass for a fix.
 */
export function needsPatience(state: CaseState): boolean {
  const isSlow = (proposal: Proposal | undefined): boolean =>
    cellsOnUsersTests(state, proposal).some(
      ({ status, ms }) => status === "timeout" || (status === "pass" && ms >= TEST_MS),
    );
  return isSlow(leaderOf(state)) && !isSlow(state.proposals.get(ORIGINAL));
}

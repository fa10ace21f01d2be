import { canRunTests } from "../case/investigation.ts";
import { leaderOf } from "../case/leader.ts";
import { order } from "../case/orders.ts";
import { survives } from "../case/ranking.ts";
import { editsExistingCode } from "../case/reach.ts";
import { failuresOf, liveTests, resultOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { checksOf, isCheckOf } from "../case/work.ts";
import type { Fact } from "../record/event.ts";

/** Asks whether the tests that the leader passes run its change at all. */
export function traceLeader(state: CaseState): Fact[] {
  const leader = leaderOf(state);
  if (!canRunTests(state) || !leader || leader.tests || !editsExistingCode(state, leader))
    return [];
  // A review lists the lines that no test reaches, even where it has found a difference.
  const isReviewed =
    state.kind.judges === "change" &&
    state.opening.project &&
    failuresOf(state, leader, "required").length === 0;
  if (!isReviewed && !survives(state, leader)) return [];
  const testIds = liveTests(state)
    .filter((test) => resultOf(state, leader, test) === "pass")
    .map(({ id }) => id);
  const latest = checksOf(state, "reach").findLast((check) => isCheckOf(state, check, leader));
  if (latest?.testIds.join() === testIds.join()) return [];
  return [order(state, "reach", { proposalIds: [leader.id], testIds })];
}

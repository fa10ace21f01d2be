import { canRunTests } from "../case/investigation.ts";
import { leaderOf } from "../case/leader.ts";
import { order } from "../case/orders.ts";
import { survives } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import { effectOf, testsTurnedBy } from "../case/suite-effect.ts";
import { checksOf, isCheckOf } from "../case/work.ts";
import type { Fact } from "../record/event.ts";
import { mendedBy } from "../verdict/kept-tests.ts";

/** Adds the reproduction to the project's tests, unless one of those already shows the bug. */
export function keepRegression(state: CaseState): Fact[] {
  const leader = leaderOf(state);
  if (
    !canRunTests(state) ||
    !leader ||
    !effectOf(state, leader)?.passed ||
    !survives(state, leader)
  )
    return [];
  const testIds = mendedBy(state, leader).map(({ id }) => id);
  const isOrdered = checksOf(state, "keep").some((check) => isCheckOf(state, check, leader));
  if (isOrdered || testIds.length === 0 || testsTurnedBy(state, leader).length > 0) return [];
  return [order(state, "keep", { proposalIds: [leader.id], testIds })];
}

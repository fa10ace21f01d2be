import { canRunTests } from "../case/investigation.ts";
import { askOnce } from "../case/orders.ts";
import { rankingOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import type { Fact } from "../record/event.ts";
import { attackersOf } from "./attack-leader.ts";

/** Reviewers read the diff, whatever the runs have found so far. A small one only looks for a first difference. */
export function reviewChange(state: CaseState): Fact[] {
  const { ranked, finalists } = rankingOf(state);
  const [change] = state.strategy.trustsAssertions ? ranked : finalists;
  if (!canRunTests(state) || !change) return [];
  return askOnce(state, attackersOf(state), "object", { proposalId: change.id });
}

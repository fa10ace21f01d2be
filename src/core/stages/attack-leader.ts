import { canRunTests } from "../case/investigation.ts";
import { askOnce } from "../case/orders.ts";
import { rankingOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import { canWriteTests, jurorsOf } from "../case/work.ts";
import type { Seat } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";

/** Each reviewer attacks the leader once, even a unanimous one. A user's answer is always cross-examined. */
export function attackLeader(state: CaseState): Fact[] {
  const [leader] = rankingOf(state).finalists;
  if (!canRunTests(state) || !leader) return [];
  return askOnce(state, attackersOf(state), "object", { proposalId: leader.id });
}

export function attackersOf(state: CaseState): Seat[] {
  const reviewers = jurorsOf(state, "reviewer");
  const standIn = state.kind.writes === "nothing" ? jurorsOf(state, "tester") : [];
  return (reviewers.length > 0 ? reviewers : standIn).filter((juror) =>
    canWriteTests(state, juror),
  );
}

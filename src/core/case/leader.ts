import type { Ballot, Proposal } from "../record/debate.ts";
import { styleOf } from "../strategies/strategies.ts";
import { compareUnseen, UNSEEN_INPUTS } from "./agreement.ts";
import { ballotsIn, favourite, sharesOf } from "./poll.ts";
import { distinct, rankingOf } from "./ranking.ts";
import { remembered } from "./remembered.ts";
import type { CaseState } from "./state.ts";

/** The vote's choice among the finalists, or else the proposal that the evidence puts first. */
export const leaderOf = remembered((state: CaseState): Proposal | undefined => {
  const ids = onTheBallot(state).map(({ id }) => id);
  const [winner] = favourite(sharesOf(finalBallots(state), ids)) ?? [];
  return state.proposals.get(winner ?? "") ?? rankingOf(state).ranked[0];
});

export function finalBallots(state: CaseState): Ballot[] {
  return ballotsIn(state, voteId(onTheBallot(state)));
}

/** The finalists that jurors choose between. */
export function onTheBallot(state: CaseState): Proposal[] {
  const finalists = distinct(rankingOf(state).finalists).slice(0, state.strategy.options.vote);
  const [first, second] = finalists;
  if (state.strategy.votesOnStyle || !first || !second) return finalists;
  const { same, different } = compareUnseen(state, first, second);
  return same >= UNSEEN_INPUTS && different === 0 ? [first] : finalists;
}

export function voteId(finalists: Proposal[]): string {
  return ["vote", ...finalists.map(({ id }) => id).toSorted()].join("-");
}

/** The proposal that a juror revises and backs. */
export function ownProposal(state: CaseState, seatId: string): Proposal | undefined {
  const seat = state.seats.find(({ id }) => id === seatId);
  const inOrder =
    seat && styleOf(seat).standsBy === "best"
      ? rankingOf(state).ranked
      : [...state.proposals.values()].toReversed();
  return inOrder.find(({ id, author }) => author === seatId && !state.withdrawn.has(id));
}

/** The proposal that a juror last voted for, or else its own. */
export function backedBy(state: CaseState, seat: string): Proposal | undefined {
  const vote = state.ballots.findLast(
    (ballot) => ballot.seat === seat && state.turns.get(ballot.turnId)?.name === "vote",
  );
  return state.proposals.get(vote?.choice ?? "") ?? ownProposal(state, seat);
}

import { compareUnseen, UNSEEN_INPUTS } from "../case/agreement.ts";
import { distinct, rankingOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import type { Ballot, Proposal } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import { ballotsIn, favourite, heldPoll, openPoll, panelOf, sharesOf } from "../case/poll.ts";
import { isInvestigated } from "./investigate.ts";
import { isSmallJury } from "../case/work.ts";

const ON_THE_BALLOT = 4;

/** A secret vote among the proposals that the evidence does not separate. */
export function vote(state: CaseState): Fact[] {
  const finalists = onTheBallot(state);
  const id = pollIdOf(finalists);
  if (!isInvestigated(state) || finalists.length < 2 || heldPoll(state, id)) return [];
  const options = finalists.map((proposal) => ({ id: proposal.id, shown: proposal.id }));
  return openPoll(state, panelOf(state, state.seats.length), "vote", { poll: { id, options } });
}

/** The vote's choice among the finalists, or else the proposal that the evidence puts first. */
export function leaderOf(state: CaseState): Proposal | undefined {
  const ids = onTheBallot(state).map(({ id }) => id);
  const [winner] = favourite(sharesOf(finalBallots(state), ids)) ?? [];
  return state.proposals.get(winner ?? "") ?? rankingOf(state).ranked[0];
}

export function finalBallots(state: CaseState): Ballot[] {
  return ballotsIn(state, pollIdOf(onTheBallot(state)));
}

function onTheBallot(state: CaseState): Proposal[] {
  const finalists = distinct(rankingOf(state).finalists);
  if (!isSmallJury(state)) return finalists.slice(0, ON_THE_BALLOT);
  // A small model reads slowly and has no taste, so it is not asked about drafts that behave alike.
  const [first, second] = finalists;
  if (!first || !second) return finalists;
  const { same, different } = compareUnseen(state, first, second);
  return same >= UNSEEN_INPUTS && different === 0 ? [first] : [first, second];
}

function pollIdOf(finalists: Proposal[]): string {
  return ["vote", ...finalists.map(({ id }) => id).toSorted()].join("-");
}

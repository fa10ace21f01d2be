import { isInvestigated } from "../case/investigation.ts";
import { onTheBallot, voteId } from "../case/leader.ts";
import { openPoll } from "../case/orders.ts";
import { heldPoll, panelOf } from "../case/poll.ts";
import type { CaseState } from "../case/state.ts";
import type { Fact } from "../record/event.ts";

/** A secret vote among the proposals that the evidence does not separate. */
export function vote(state: CaseState): Fact[] {
  const finalists = onTheBallot(state);
  const id = voteId(finalists);
  if (!isInvestigated(state) || finalists.length < 2 || heldPoll(state, id)) return [];
  const options = finalists.map((proposal) => ({ id: proposal.id, shown: proposal.id }));
  return openPoll(state, panelOf(state, state.seats.length), "vote", { poll: { id, options } });
}

import { rankingOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import type { Proposal } from "../record/debate.ts";
import { tallyOf } from "./dissent.ts";

/** The user's answers that no run separates, in the order given. Empty unless there are several. */
export function levelAnswers(state: CaseState): Proposal[] {
  const answers = rankingOf(state).finalists.filter(({ candidate }) => candidate);
  const place = ({ candidate }: Proposal): number => candidate?.index ?? 0;
  return answers.length > 1 ? answers.toSorted((a, b) => place(a) - place(b)) : [];
}

export function isChosenByVote(state: CaseState): boolean {
  const [first, second] = tallyOf(state).filter(({ proposalId }) => proposalId !== null);
  return first !== undefined && first.votes !== second?.votes;
}

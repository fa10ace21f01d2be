import { distinct, rankingOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import { inlineCode, listed } from "../present/text.ts";
import { splitOf } from "../case/disputes.ts";
import type { Proposal } from "../record/debate.ts";
import { showInput } from "../source/show-test.ts";
import { tallyOf } from "./dissent.ts";
import { nameOf } from "./flaws.ts";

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

export function levelSentence(state: CaseState, leader: Proposal): string {
  const level = levelAnswers(state);
  if (level.length === 0) return "";
  const names = listed(level.map(nameOf));
  if (distinct(level).length === 1) return `${names} are level: they are the same code.`;
  const vote = isChosenByVote(state) ? ` The jury's vote prefers ${nameOf(leader)}.` : "";
  const difference = splitOf(state, level);
  const why = difference
    ? `they differ on ${inlineCode(showInput(difference.test.body))}, and nothing says which is right`
    : "no run separates them";
  return `${names} are level: ${why}.${vote}`;
}

import { groupAlike, weightOf } from "../case/agreement.ts";
import { rankingOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import type { Seat } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import { canRunTests } from "./investigate.ts";
import { ask, isSmallJury, jurorsOf, onlyJudges, rulesOf, turnsOf } from "../case/work.ts";

/**
 * A small model is seldom right at once and seldom mends its own code, but its drafts are short
 * and are written together. So it writes many, where each is quick to check.
 */
export function samplesManyDrafts(state: CaseState): boolean {
  const { intake, project } = state.opening;
  return isSmallJury(state) && !project && (intake.kind === "build" || intake.kind === "fix");
}

/** The next blind round, from each of these developers who has one left. */
export function nextRound(state: CaseState, developers: Seat[]): Fact[] {
  const { rounds, drafts } = rulesOf(state);
  const totals = samplesManyDrafts(state) ? drafts.rounds : rounds;
  const due = developers.flatMap((seat) => {
    const written = turnsOf(state, "propose", seat).length;
    const total = totals.find((each) => each > written) ?? written;
    return Array.from({ length: total - written }, (_, ahead) => ({ seat, ahead }));
  });
  return due
    .toSorted((first, second) => first.ahead - second.ahead)
    .map(({ seat, ahead }) => ask(state, seat, "propose", {}, ahead));
}

export function callForFresh(state: CaseState): Fact[] {
  return onlyJudges(state) ? [] : nextRound(state, jurorsOf(state, "developer"));
}

/** A small model can seldom settle a difference by argument, so it drafts until one behaviour leads. */
export function seekAgreement(state: CaseState): Fact[] {
  if (!canRunTests(state) || !isSmallJury(state)) return [];
  const { contenders } = rankingOf(state);
  const [most = 0, next = 0] = groupAlike(state, contenders)
    .map((side) => weightOf(state, side))
    .toSorted((first, second) => second - first);
  const lead = samplesManyDrafts(state) ? rulesOf(state).drafts.lead : 1;
  return most > 0 && most - next < lead ? callForFresh(state) : [];
}

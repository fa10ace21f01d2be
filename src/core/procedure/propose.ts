import { obstacleOf } from "../case/findings.ts";
import { standingsOf } from "../case/standings.ts";
import type { CaseState } from "../case/state.ts";
import type { Fact } from "../record/event.ts";
import { splitOf } from "./disputes.ts";
import { isInvestigated, isTriable } from "./investigate.ts";
import { ask, askOnce, isPending, isSmallJury, jurorsOf, rulesOf, turnsOf } from "./work.ts";

/** Developers see no rival, and testers see no proposal. */
export function proposeBlind(state: CaseState): Fact[] {
  if (!isInvestigated(state)) return [];
  const { asks, kind } = state.opening.intake;
  const developers = onlyJudges(state) ? [] : jurorsOf(state, "developer");
  if (asks === "question") return askOnce(state, developers, "answer");
  if (obstacleOf(state)) return askOnce(state, developers, "propose");
  if (!isTriable(state)) return askOnce(state, developers.slice(0, 1), "propose");

  const architects = onlyJudges(state) ? [] : jurorsOf(state, "architect");
  const plan = askOnce(state, architects, "plan");
  const planning = plan.length > 0 || turnsOf(state, "plan").some(isPending);
  // The first developer works from the bare task, in case the plan is wrong.
  const free = lacksName(state) ? 0 : 1;
  const proposals = askOnce(state, planning ? developers.slice(0, free) : developers, "propose");

  const proposing = proposals.length > 0 || turnsOf(state, "propose").some(isPending);
  const interfaceOpen = state.opening.project
    ? planning
    : lacksName(state) && (planning || proposing);
  // A small model cannot write a test for a project that it has not read.
  const testers = jurorsOf(state, "tester").filter(
    (seat) => kind === "test" || !(seat.small && state.opening.project),
  );
  return [...plan, ...proposals, ...(interfaceOpen ? [] : askOnce(state, testers, "tests"))];
}

/** The user brought the proposals, and the jury writes none. */
export function onlyJudges({ opening: { intake } }: CaseState): boolean {
  return intake.kind === "judge" || intake.kind === "review";
}

/** Tests need something to call, and the user named nothing. */
export function lacksName({ entry, opening }: CaseState): boolean {
  const { kind } = opening.intake;
  if (kind === "improve" || kind === "review" || kind === "test") return false;
  return entry.name === null && entry.shape !== "program" && !opening.project;
}

/** Another blind round, from each developer who has one left. */
export function callForFresh(state: CaseState): Fact[] {
  if (onlyJudges(state)) return [];
  return jurorsOf(state, "developer")
    .filter((seat) => turnsOf(state, "propose", seat).length <= rulesOf(state).freshRounds)
    .map((seat) => ask(state, seat, "propose"));
}

/** A small model can seldom settle a difference by argument, but more attempts may outweigh one side. */
export function breakDeadlock(state: CaseState): Fact[] {
  if (!isTriable(state) || !isSmallJury(state)) return [];
  return splitOf(state, standingsOf(state).finalists) ? callForFresh(state) : [];
}

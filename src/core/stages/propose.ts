import { whyNothingRuns } from "../case/findings.ts";
import type { CaseState } from "../case/state.ts";
import type { Fact } from "../record/event.ts";
import { samplesManyDrafts, nextRound } from "./drafts.ts";
import { isInvestigated, canRunTests } from "./investigate.ts";
import { askOnce, isPending, jurorsOf, onlyJudges, turnsOf } from "../case/work.ts";

/** Developers see no rival, and testers see no proposal. */
export function proposeBlind(state: CaseState): Fact[] {
  if (!isInvestigated(state)) return [];
  const { asks, kind } = state.opening.intake;
  const developers = onlyJudges(state) ? [] : jurorsOf(state, "developer");
  if (asks === "question") return askOnce(state, developers, "answer");
  if (whyNothingRuns(state)) return askOnce(state, developers, "propose");
  if (!canRunTests(state)) return askOnce(state, developers.slice(0, 1), "propose");

  const architects = onlyJudges(state) ? [] : jurorsOf(state, "architect");
  const plan = askOnce(state, architects, "plan");
  const planning = plan.length > 0 || turnsOf(state, "plan").some(isPending);
  // The first developer works from the bare task, in case the plan is wrong. So do all first drafts.
  const bare = lacksName(state)
    ? []
    : developers.slice(0, samplesManyDrafts(state) ? undefined : 1);
  const ready = planning ? bare : developers;
  const unasked = ready.filter((seat) => turnsOf(state, "propose", seat).length === 0);
  const proposals = nextRound(state, unasked);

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

/** Tests need something to call, and the user named nothing. */
export function lacksName({ entry, opening }: CaseState): boolean {
  const { kind } = opening.intake;
  if (kind === "improve" || kind === "review" || kind === "test") return false;
  return entry.name === null && entry.shape !== "program" && !opening.project;
}

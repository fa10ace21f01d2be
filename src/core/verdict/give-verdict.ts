import { isReproduced, obstacleOf } from "../case/findings.ts";
import type { CaseState } from "../case/state.ts";
import { makePatch } from "../patch/make-patch.ts";
import { deadlockOf } from "../procedure/disputes.ts";
import { needsLeaveToInstall } from "../procedure/investigate.ts";
import { leaderOf } from "../procedure/vote.ts";
import type { Proposal } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import type { Outcome, Verdict } from "../record/verdict.ts";
import { confidenceIn } from "./confidence.ts";
import { differenceOf, dissentFrom, tallyOf } from "./dissent.ts";
import { explain } from "./explanation.ts";
import { isRejected, isSupported, isVerified } from "./grounds.ts";
import { regressionOf } from "./kept-tests.ts";
import { mistrialOf } from "./mistrial.ts";
import { questionOf } from "./question.ts";
import { checkedOf, uncheckedOf } from "./scope.ts";

export function giveVerdict(state: CaseState): Fact[] {
  const leader = needsLeaveToInstall(state) ? undefined : leaderOf(state);
  const outcome = outcomeOf(state, leader);
  const hasPatch = leader && Object.keys(state.files).length > 0 && leader.text === undefined;
  const decided = outcome !== "rejected" && outcome !== "mistrial";
  const verdict: Verdict = {
    outcome,
    ...confidenceIn(state, outcome, leader),
    explanation: explain(state, outcome, leader),
    proposalId: leader?.id,
    files: leader?.files ?? {},
    patch: hasPatch ? makePatch(state.files, leader.files, state.formats) : null,
    winner: decided ? leader?.candidate?.index : undefined,
    question: outcome === "hung" ? questionOf(state) : undefined,
    fault: outcome === "mistrial" ? mistrialOf(state, leader) : undefined,
    checked: checkedOf(state, leader),
    unchecked: uncheckedOf(state, leader),
    tally: tallyOf(state),
    dissent: leader ? dissentFrom(state, leader) : [],
    difference: leader && differenceOf(state, leader),
    regression: leader && regressionOf(state, leader),
  };
  return [{ type: "verdict.given", verdict }];
}

/** The first that fits. */
function outcomeOf(state: CaseState, leader: Proposal | undefined): Outcome {
  if (needsLeaveToInstall(state)) return "hung";
  if (mistrialOf(state, leader)) return "mistrial";
  if (obstacleOf(state)) return "opinion";
  if (state.opening.intake.kind === "fix" && !isReproduced(state)) return "not_reproduced";
  if (deadlockOf(state)) return "hung";
  if (!leader || isRejected(state, leader)) return "rejected";
  if (isVerified(state, leader)) return "verified";
  return isSupported(state, leader) ? "supported" : "opinion";
}

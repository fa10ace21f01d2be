import type { CaseState } from "../case/state.ts";
import type { Fact } from "../record/event.ts";
import { giveVerdict } from "../verdict/give-verdict.ts";
import { withinBudget } from "./budget.ts";
import { checkProposals, confirmVerdict, searchForDifferences } from "./checks.ts";
import { attackLeader, critique, explainWinner } from "./commentary.ts";
import { investigate, replyBriefly } from "./investigate.ts";
import { breakDeadlock, proposeBlind } from "./propose.ts";
import { revise } from "./revise.ts";
import { ruleOnDisputes } from "./rulings.ts";
import { vote } from "./vote.ts";
import { isBusy } from "./work.ts";

type Stage = (state: CaseState) => Fact[];

/** The first stage with something to do goes next, so new evidence sends a case back up the list. */
const STAGES: Stage[] = [
  replyBriefly,
  investigate,
  proposeBlind,
  checkProposals,
  revise,
  searchForDifferences,
  ruleOnDisputes,
  attackLeader,
  breakDeadlock,
  critique,
  vote,
  (state) => [...confirmVerdict(state), ...explainWinner(state)],
  giveVerdict,
];

/** These depend on nothing that is under way. The others wait for all jurors and checks. */
const OVERLAPPING: Stage[] = [proposeBlind, checkProposals];

/**
 * The procedure: what happens next, as a pure function of the record. A `turn.requested` or a
 * `check.requested` among the facts is an order to the caller. No facts means wait.
 */
export function nextFacts(state: CaseState): Fact[] {
  if (state.status !== "open") return [];
  for (const stage of isBusy(state) ? OVERLAPPING : STAGES) {
    const facts = withinBudget(state, stage(state));
    if (facts.length > 0) return facts;
  }
  return [];
}

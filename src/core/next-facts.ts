import type { CaseState } from "./case/state.ts";
import type { Fact } from "./record/event.ts";
import type { CaseKind } from "./record/intake.ts";
import { giveVerdict } from "./verdict/give-verdict.ts";
import { withinBudget } from "./case/budget.ts";
import {
  checkProposals,
  confirmVerdict,
  searchForDifferences,
  traceLeader,
} from "./stages/checks.ts";
import { attackLeader, critique, explainWinner } from "./stages/commentary.ts";
import { askForCorrections } from "./stages/corrections.ts";
import { seekAgreement } from "./stages/drafts.ts";
import {
  assessSuites,
  compareWithOriginal,
  measureGains,
  strengthenSuite,
} from "./stages/gauging.ts";
import { investigate, replyBriefly } from "./stages/investigate.ts";
import { proposeBlind } from "./stages/propose.ts";
import { revise } from "./stages/revise.ts";
import { ruleOnDisputes } from "./stages/rulings.ts";
import { vote } from "./stages/vote.ts";
import { isBusy } from "./case/work.ts";

type Stage = (state: CaseState) => Fact[];

const DEBATE: Stage[] = [
  checkProposals,
  revise,
  searchForDifferences,
  seekAgreement,
  ruleOnDisputes,
  attackLeader,
];

/** Where the user's code is the reference, there is nothing to rule on. */
const TRIAL: Record<CaseKind, Stage[]> = {
  build: DEBATE,
  fix: DEBATE,
  judge: DEBATE,
  improve: [checkProposals, compareWithOriginal, measureGains, revise, attackLeader],
  review: [checkProposals, compareWithOriginal, attackLeader],
  test: [assessSuites, strengthenSuite],
};

/** These depend on nothing that is under way. The others wait for all jurors and checks. */
const OVERLAPPING: Stage[] = [proposeBlind, checkProposals, assessSuites];

/**
 * The procedure: what happens next, as a pure function of the record. The first stage with
 * something to do goes next, so new evidence sends a case back up the list. A `turn.requested` or
 * a `check.requested` among the facts is an order to the caller. No facts means wait.
 */
export function nextFacts(state: CaseState): Fact[] {
  if (state.status !== "open") return [];
  const stages: Stage[] = [
    replyBriefly,
    investigate,
    proposeBlind,
    askForCorrections,
    ...TRIAL[state.opening.intake.kind],
    critique,
    vote,
    () => [...confirmVerdict(state), ...traceLeader(state), ...explainWinner(state)],
    giveVerdict,
  ];
  const busy = isBusy(state);
  for (const stage of stages.filter((stage) => !busy || OVERLAPPING.includes(stage))) {
    const facts = withinBudget(state, stage(state));
    if (facts.length > 0) return facts;
  }
  return [];
}

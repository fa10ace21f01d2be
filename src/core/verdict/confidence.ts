import { UNSEEN_INPUTS, weightOf } from "../case/agreement.ts";
import { baselineOf, isChangeCase } from "../case/findings.ts";
import { rankOf } from "../case/results.ts";
import { failuresOf, regressionsOf, standingsOf } from "../case/standings.ts";
import type { CaseState } from "../case/state.ts";
import { counted } from "../case/wording.ts";
import { splitOf } from "../procedure/disputes.ts";
import { ballotsIn } from "../procedure/poll.ts";
import { pollIdOf } from "../procedure/rulings.ts";
import { isSmallJury } from "../procedure/work.ts";
import type { Proposal } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import type { Confidence, Outcome, Verdict } from "../record/verdict.ts";
import { blockedTests, corroborationOf, provenBy, unstableTests } from "./grounds.ts";
import { NOTHING_DECIDED } from "./mistrial.ts";

/** With fewer of the user's tests than this, wrong code passes too easily. */
const SEVERAL_TESTS = 3;

const UNDECIDED: Partial<Record<Outcome, string>> = {
  mistrial: NOTHING_DECIDED,
  opinion: "No run bears on this answer.",
  not_reproduced: "The bug did not occur, so no fix could be tested.",
  hung: "A question is still open.",
  rejected: "Other attempts might pass.",
};

/** Computed from the evidence, and never asked of a model. */
export function confidenceIn(
  state: CaseState,
  outcome: Outcome,
  leader: Proposal | undefined,
): Pick<Verdict, "confidence" | "confidenceReason"> {
  const undecided = UNDECIDED[outcome];
  const [confidence, confidenceReason] =
    leader && !undecided
      ? weigh(state, leader, outcome === "verified")
      : ["low" as const, undecided];
  return { confidence, confidenceReason: confidenceReason ?? "" };
}

function weigh(state: CaseState, winner: Proposal, verified: boolean): [Confidence, string] {
  const doubt = graveDoubt(state, winner);
  if (doubt) return ["low", doubt];

  const against = failuresOf(state, winner, "open");
  const { proposals, inputs } = corroborationOf(state, winner);
  const attempts = weightOf(state, standingsOf(state).ranked);
  const agreed = proposals >= 2 && inputs >= UNSEEN_INPUTS;
  const agreement = `${proposals} of ${attempts} proposals agree on ${inputs} inputs that their authors never saw`;
  const ownSuite = verified && baselineOf(state)?.basis === "report";
  const proofs = provenBy(state, winner).length;
  const isMost = agreed && 2 * proposals >= attempts;
  const isTrusted = isMost && !winner.candidate && !isSmallJury(state);

  if (against.length > 0) {
    const assertions = counted(against.length, "assertion");
    if (verified && isTrusted && !against.some((test) => isContested(state, test))) {
      return ["high", `${agreement}, which outweighs ${assertions} by jurors that they fail.`];
    }
    const open = `It fails ${assertions} by jurors, which the jury neither upheld nor struck.`;
    return [verified && (agreed || ownSuite || proofs >= SEVERAL_TESTS) ? "medium" : "low", open];
  }
  if (ownSuite) return ["high", "The project's own suite shows the change, and nothing regressed."];
  if (agreed && winner.candidate) {
    return ["medium", `${agreement}, but answers from elsewhere may share a source and a mistake.`];
  }
  if (agreed && isSmallJury(state)) {
    const level = verified ? "medium" : "low";
    return [level, `${agreement}, but samples of one small model share their mistakes.`];
  }
  if (isMost) return ["high", `${agreement}, and no objection stands.`];
  if (agreed) return [verified ? "medium" : "low", `Only ${agreement}.`];

  const alone = "no independent proposal behaves just like it";
  if (!verified) return ["low", `None of your own tests bears it out, and ${alone}.`];
  const level = proofs >= SEVERAL_TESTS ? "medium" : "low";
  return [level, `It rests on ${counted(proofs, "test")} of yours, and ${alone}.`];
}

/** A reviewer objected with it, or jurors heard it and could not agree. */
function isContested(state: CaseState, test: Test): boolean {
  const isCited = state.objections.some(({ testIds }) => testIds.includes(test.id));
  return isCited || ballotsIn(state, pollIdOf(test, 1)).some(({ choice }) => choice !== null);
}

export function graveDoubt(state: CaseState, winner: Proposal): string | undefined {
  if (blockedTests(state, winner).some((test) => rankOf(state, test) === "first")) {
    return "One of your tests could not be run.";
  }
  if (unstableTests(state, winner).length > 0)
    return "A test passed on one run and failed on another.";
  if (state.dossiers.get(winner.hash)?.tampered.length)
    return "It changes the project's own tests.";
  if (failuresOf(state, winner, "reproduction").length > 0) {
    return "Some of the tests that failed before still fail, and may belong to the same bug.";
  }
  if (failuresOf(state, winner, "upheld").length > 0)
    return "It fails a test that the jury upheld.";
  if (regressionsOf(state, winner).length > 0) return "It changes a result that was right before.";
  if (!isChangeCase(state) && splitOf(state, standingsOf(state).finalists))
    return "An equally good rival behaves differently.";
  return undefined;
}

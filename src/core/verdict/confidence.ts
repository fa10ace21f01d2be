import { samenessOnUnseen, UNSEEN_INPUTS, unseenTests, weightOf } from "../case/agreement.ts";
import { splitOf } from "../case/disputes.ts";
import { guessedReproductions } from "../case/guesses.ts";
import { ballotsIn, pollIdOf } from "../case/poll.ts";
import { distinct, rankingOf } from "../case/ranking.ts";
import { editsExistingCode } from "../case/reach.ts";
import { isUnchanged } from "../case/reference.ts";
import {
  asserts,
  failuresOf,
  rankOf,
  regressionsOf,
  resultOf,
  testsOfRank,
} from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { effectOf } from "../case/suite-effect.ts";
import { countTests } from "../case/test-counts.ts";
import { counted } from "../present/text.ts";
import type { Proposal } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import type { Confidence, Outcome, Verdict } from "../record/verdict.ts";
import {
  blockedTests,
  changesNoCode,
  corroborationOf,
  isUnsteady,
  unheardRivals,
  isVerified,
  namedBreakdowns,
  provenBy,
} from "./grounds.ts";
import { NOTHING_DECIDED } from "./mistrial.ts";
import { brokenSuite, turnsATest } from "./shortfall.ts";

/** With fewer of the user's tests than this, wrong code passes too easily. */
const SEVERAL_TESTS = 3;
/** Passed assertions that it takes to outweigh a failed one, which is most often the juror's mistake. */
const OUTWEIGHING = 3;

const UNDECIDED: Partial<Record<Outcome, string>> = {
  mistrial: NOTHING_DECIDED,
  opinion: "No run shows whether this is right.",
  not_reproduced: "No attempt showed the bug as reported, so no fix could be tested.",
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

  const { errsIndependently, trustsAssertions } = state.strategy;
  const against = failuresOf(state, winner, "open");
  const { proposals, inputs } = corroborationOf(state, winner);
  const attempts = weightOf(state, distinct(rankingOf(state).ranked));
  const agreed = proposals >= 2 && inputs >= UNSEEN_INPUTS;
  const agreement = `${proposals} of ${attempts} different proposals agree on ${inputs} inputs that their authors never saw`;
  const ownSuite = verified && Boolean(effectOf(state, winner)?.mended.length);
  const proofs = countTests(state, winner, provenBy(state, winner)).passed;
  const unseen = unseenPasses(state, winner);
  const unseenProof = `passes ${counted(unseen.length, "test")} that its author never saw`;
  const breaksDown = namedBreakdowns(state, winner).length > 0;
  const sameness = samenessOnUnseen(state, winner);
  const mayBeHigh = unseen.length > 0 && errsIndependently && !breaksDown && !sameness;
  const isTrusted = mayBeHigh && agreed && 2 * proposals >= attempts && !winner.candidate;

  if (against.length > 0) {
    const assertions = counted(against.length, "assertion");
    const isOutweighed =
      unseen.length >= OUTWEIGHING * against.length &&
      !against.some((test) => isContested(state, test));
    if (verified && isTrusted && isOutweighed) {
      return [
        "high",
        `It ${unseenProof}, and ${agreement}. That outweighs ${assertions} by jurors that they fail.`,
      ];
    }
    const open = `It fails ${assertions} by jurors, which the jury neither upheld nor struck.`;
    return [verified && (agreed || ownSuite || proofs >= SEVERAL_TESTS) ? "medium" : "low", open];
  }
  if (isTrusted) return ["high", `It ${unseenProof}, ${agreement}, and no objection stands.`];
  if (ownSuite) {
    const failedBefore = state.evidence.get(winner.hash)?.reach?.failedBefore ?? [];
    const isConfirmed =
      mayBeHigh &&
      unseen.length >= SEVERAL_TESTS &&
      unseen.some(({ id }) => failedBefore.includes(id));
    return isConfirmed
      ? [
          "high",
          `One of the project's own tests fails before the change and passes after it, and it ${unseenProof}.`,
        ]
      : [
          "medium",
          "One of the project's own tests fails before the change and passes after it, but the change's author could read that test.",
        ];
  }
  if (agreed && winner.candidate) {
    return ["medium", `${agreement}, but answers from elsewhere may share a source and a mistake.`];
  }
  if (agreed && !errsIndependently) {
    const level = verified ? "medium" : "low";
    return [level, `${agreement}, but samples of one small model share their mistakes.`];
  }
  if (agreed) {
    let reason = `Only ${agreement}.`;
    if (unseen.length === 0)
      reason = `${agreement}, but no test says that those results are right.`;
    if (sameness)
      reason = `${agreement}, but on all of them it ${sameness}, so it may fit only the tests that its author saw.`;
    if (breaksDown)
      reason = `${agreement}, but it crashes or hangs on an input that a juror named.`;
    return [verified || unseen.length >= SEVERAL_TESTS ? "medium" : "low", reason];
  }

  const alone = "no other proposal confirms its results";
  if (!verified) return ["low", `None of your own tests confirms it, and ${alone}.`];
  const level =
    proofs >= SEVERAL_TESTS || (unseen.length >= SEVERAL_TESTS && trustsAssertions)
      ? "medium"
      : "low";
  const more = unseen.length > 0 ? ` and ${unseen.length} of the jurors'` : "";
  return [level, `It relies on ${counted(proofs, "test")} of yours${more}, and ${alone}.`];
}

/** The assertions that it passes and that were never shown to its author. Code can be bent to any other. */
function unseenPasses(state: CaseState, winner: Proposal): Test[] {
  return unseenTests(state).filter(
    (test) =>
      asserts(test.body) &&
      test.author !== winner.author &&
      resultOf(state, winner, test) === "pass",
  );
}

/** A reviewer objected with it, or jurors heard it and could not agree. */
function isContested(state: CaseState, test: Test): boolean {
  const isCited = state.objections.some(({ testIds }) => testIds.includes(test.id));
  return isCited || ballotsIn(state, pollIdOf(test, 1)).some(({ choice }) => choice !== null);
}

export function graveDoubt(state: CaseState, winner: Proposal): string | undefined {
  if (blockedTests(state, winner).some((test) => rankOf(state, test) === "required")) {
    return "One of your tests could not be run.";
  }
  if (unheardRivals(state, winner).some(({ candidate }) => candidate))
    return "A rival could not be run in full, so nothing shows that this one is better.";
  if (isUnsteady(state, winner)) return "A test passed on one run and failed on another.";
  if (brokenSuite(state, winner)) return "The project's own tests say nothing about it.";
  if (changesNoCode(state, winner) && !isVerified(state, winner))
    return "It changes no line of code outside tests, so no run can confirm it.";
  if (failuresOf(state, winner, "reproduction").length > 0) {
    return "Some of the tests that failed before still fail, and may belong to the same bug.";
  }
  if (failuresOf(state, winner, "upheld").length > 0)
    return "It fails a test that the jury upheld.";
  if (state.kind.keepsBehaviour) return undefined;
  if (regressionsOf(state, winner).length > 0) return "It changes a result that was right before.";
  const guesses = guessedReproductions(state).length;
  if (guesses > 0 && guesses === testsOfRank(state, "reproduction").length)
    return "Only a juror's expectation shows the bug, and nothing confirms that expectation.";
  if (splitOf(state, rankingOf(state).finalists))
    return "An equally good rival behaves differently.";
  if (editsExistingCode(state, winner) && !isUnchanged(winner) && !turnsATest(state, winner)) {
    return "No test fails without the change.";
  }
  return undefined;
}

import { ORIGINAL } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import type { Proposal, Role } from "../record/debate.ts";
import type { CaseKind } from "../record/intake.ts";
import type { Outcome, Verdict } from "../record/verdict.ts";
import { KIND_WORDS, type OutcomeWords } from "./kind-words.ts";
import { plain } from "./text.ts";

/** The words that the page and the exports share. */
export const OUTCOME_WORDS: Record<Outcome, OutcomeWords> = {
  verified: { title: "Verified", meaning: "It passes your own tests." },
  supported: {
    title: "Supported",
    meaning: "The jury's own checks support it, but no test of yours proves it.",
  },
  hung: { title: "Hung jury", meaning: "One question needs your answer." },
  rejected: { title: "Rejected", meaning: "No proposal passes the tests that it must." },
  not_reproduced: { title: "Not reproduced", meaning: "No attempt showed the bug as reported." },
  opinion: { title: "Opinion", meaning: "The runs could not tell, so nothing here is proven." },
  mistrial: { title: "Mistrial", meaning: "Something failed before the jury could decide." },
};

export function outcomeTitle(outcome: Outcome, kind: CaseKind = "build"): string {
  return KIND_WORDS[kind].outcomes?.[outcome]?.title ?? OUTCOME_WORDS[outcome].title;
}

export function outcomeWords(
  { kind, opening }: CaseState,
  { outcome, moves, movedTests, remarks }: Verdict,
): OutcomeWords {
  // It lacks the evidence that chooses the words, and has them as its explanation.
  if (opening.abridged) return { title: OUTCOME_WORDS[outcome].title, meaning: "" };
  if (outcome === "rejected" && remarks?.some(({ upheld }) => upheld))
    return { title: "Rejected", meaning: "A reviewer's test shows a fault in the change." };
  if (outcome === "rejected" && [moves, movedTests].flat().some((each) => each?.meant === false))
    return { title: "Behaviour changed", meaning: "Not all of that is meant." };
  if (
    kind.judges === "change" &&
    outcome === "rejected" &&
    !moves?.some(({ handled }) => handled) &&
    !movedTests
  )
    return { title: "Rejected", meaning: "The change fails a test that it must pass." };
  return { ...OUTCOME_WORDS[outcome], ...KIND_WORDS[opening.intake.kind].outcomes?.[outcome] };
}

/** False where the verdict is to keep the original, so that its files must not pass for a result. */
export function offersCode({ kind }: CaseState, { outcome }: Verdict): boolean {
  return !(kind.needsGain && outcome === "rejected");
}

/** The id of the proposal that won. A change that is reviewed wins nothing, nor does one of several level answers. */
export function winnerOf({ kind }: CaseState, verdict: Verdict): string | undefined {
  const isSuccess = verdict.outcome === "verified" || verdict.outcome === "supported";
  return isSuccess && !verdict.level && kind.delivers !== "report" ? verdict.proposalId : undefined;
}

const CAPTIONS: Record<Outcome, string> = {
  verified: "The winner",
  supported: "The winner",
  hung: "The leader so far",
  rejected: "The closest",
  not_reproduced: "An untested patch",
  opinion: "Unproven",
  mistrial: "The leader so far",
};

/** What the code in a verdict is. */
export function captionOf({ kind }: CaseState, { outcome, level }: Verdict): string {
  if (kind.delivers === "report") return "Reviewed";
  return level ? "One of the level answers" : CAPTIONS[outcome];
}

export const ROLE_NAMES: Record<Role, string> = {
  architect: "Architect",
  developer: "Developer",
  tester: "Tester",
  reviewer: "Reviewer",
};

/** `developer-2` is "Developer 2". */
export function seatName(seatId: string): string {
  return seatId.charAt(0).toUpperCase() + seatId.slice(1).replaceAll("-", " ");
}

export function nameOf({ id, candidate }: Proposal): string {
  return candidate ? plain(candidate.label) : id;
}

export function proposalName(id: string): string {
  return id === ORIGINAL ? "Original" : id;
}

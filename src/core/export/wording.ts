import { ORIGINAL } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import type { Role } from "../record/debate.ts";
import type { CaseKind } from "../record/intake.ts";
import type { Outcome, Verdict } from "../record/verdict.ts";

/** The words that the page and the exports share. */
export const OUTCOME_WORDS: Record<Outcome, { title: string; meaning: string }> = {
  verified: { title: "Verified", meaning: "It passes your own tests." },
  supported: {
    title: "Supported",
    meaning: "The jury's own checks back it, but no test of yours proves it.",
  },
  hung: { title: "Hung jury", meaning: "One question needs your answer." },
  rejected: { title: "Rejected", meaning: "No proposal passes the tests that it must." },
  not_reproduced: { title: "Not reproduced", meaning: "The reported bug did not occur." },
  opinion: { title: "Opinion", meaning: "Nothing could be run, so nothing here is proven." },
  mistrial: { title: "Mistrial", meaning: "Something gave out before the jury could decide." },
};

/** Where an outcome says something else of one kind of case. */
const MEANINGS: Partial<Record<CaseKind, Partial<Record<Outcome, string>>>> = {
  improve: {
    verified: "It beats the original, behaves as it does, and passes your own tests.",
    supported: "It beats the original, and behaves as it does on every input that was tried.",
    rejected: "No proposal beats the original and keeps its behaviour.",
  },
  review: {
    verified: "The change passes your own tests.",
    supported: "The change was run beside the code before it.",
  },
  test: {
    supported: "These tests pass on the code as it is.",
    rejected: "No proposal has a test that passes on the code as it is.",
  },
};

export function outcomeWords(
  state: CaseState,
  { outcome, proposalId }: Verdict,
): { title: string; meaning: string } {
  const { kind } = state.opening.intake;
  const { title, meaning } = OUTCOME_WORDS[outcome];
  if (kind === "improve" && proposalId === ORIGINAL && outcome !== "mistrial")
    return { title, meaning: "Nothing beat the original, so keep it." };
  return { title, meaning: MEANINGS[kind]?.[outcome] ?? meaning };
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

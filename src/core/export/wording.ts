import type { Role } from "../record/debate.ts";
import type { Outcome } from "../record/verdict.ts";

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

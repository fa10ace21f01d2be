import type { Fault } from "../record/fault.ts";
import { awaitsReproduction } from "./findings.ts";
import type { CaseState } from "./state.ts";
import { whyNothingRuns } from "./why-nothing-runs.ts";
import { checksOf, isPending, turnsOf } from "./work.ts";

export function needsLeaveToInstall({ opening, install }: CaseState): boolean {
  const { asks, packages } = opening.intake;
  return asks === "code" && !opening.project && packages.length > 0 && install === "undecided";
}

export function investigationFault(state: CaseState): Fault | undefined {
  for (const { result } of checksOf(state, "baseline", "locate", "reproduce")) {
    if (result?.type === "fault") return result.fault;
  }
  return undefined;
}

/** Jurors may start: nothing is being investigated, and nothing stands in the way. */
export function isInvestigated(state: CaseState): boolean {
  const work = [
    ...checksOf(state, "baseline", "locate", "reproduce"),
    ...turnsOf(state, "harness"),
    ...turnsOf(state, "reproduce"),
  ];
  if (state.opening.intake.asks === "chat" || work.some(isPending)) return false;
  return !needsLeaveToInstall(state) && !investigationFault(state);
}

/** Proposals can be put to the test. A patch for a bug that does not occur cannot. */
export function canRunTests(state: CaseState): boolean {
  return isInvestigated(state) && !whyNothingRuns(state) && !awaitsReproduction(state);
}

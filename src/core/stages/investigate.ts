import { isReproduced, missingNames, whyNothingRuns } from "../case/findings.ts";
import { testsOfRank } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import type { Fault } from "../record/fault.ts";
import type { Fact } from "../record/event.ts";
import {
  ask,
  askOnce,
  benchOf,
  checksOf,
  isPending,
  jurorsOf,
  order,
  turnsOf,
} from "../case/work.ts";

/** At a harness, and at a reproduction. */
const TRIES = 2;

const OUT_OF_SCOPE =
  "This does not look like a programming request. Bring a task, a bug, or answers to compare, and the jury will run the code.";

/** A message that is not about programming gets a short answer, not a trial. */
export function replyBriefly(state: CaseState): Fact[] {
  if (state.opening.intake.asks !== "chat") return [];
  const [turn] = turnsOf(state, "reply");
  const asked = turn ? [] : askOnce(state, benchOf(state).slice(0, 1), "reply");
  if (asked.length > 0) return asked;
  return [{ type: "case.replied", text: turn?.reply?.text.trim() || OUT_OF_SCOPE }];
}

/** What comes before any proposal: a project's baseline, where to look in it, a fragment's harness, and the reproduction. */
export function investigate(state: CaseState): Fact[] {
  if (needsLeaveToInstall(state) || investigationFault(state)) return [];
  const { project, intake } = state.opening;
  const needsBaseline = project && !whyNothingRuns(state);
  if (needsBaseline && checksOf(state, "baseline").length === 0) return [order(state, "baseline")];
  if (project && checksOf(state, "locate").length === 0) return [order(state, "locate")];
  if (whyNothingRuns(state)) return [];

  const [tester] = jurorsOf(state, "tester", "developer");
  const needsHarness = missingNames(state).length > 0 && state.harness === undefined;
  if (tester && needsHarness && turnsOf(state, "harness").length < TRIES) {
    return [ask(state, tester, "harness")];
  }
  if (intake.kind !== "fix" || isReproduced(state)) return [];

  // What the user brought is tried first, and then whatever each of the tester's replies holds.
  const tries = turnsOf(state, "reproduce");
  const lastCheck = checksOf(state, "reproduce").at(-1);
  const lastTry = tries.at(-1);
  if (!lastCheck || (lastTry?.reply && !lastTry.unreadable && lastTry.seq > lastCheck.seq)) {
    const testIds = testsOfRank(state, "required").map(({ id }) => id);
    return [order(state, "reproduce", { testIds })];
  }
  return tester && tries.length < TRIES ? [ask(state, tester, "reproduce")] : [];
}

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
  if (!isInvestigated(state) || whyNothingRuns(state)) return false;
  return state.opening.intake.kind !== "fix" || isReproduced(state);
}

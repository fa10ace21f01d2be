import { awaitsReproduction, missingNames } from "../case/findings.ts";
import { investigationFault, needsLeaveToInstall } from "../case/investigation.ts";
import { ask, order } from "../case/orders.ts";
import { testsOfRank } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { whyNothingRuns } from "../case/why-nothing-runs.ts";
import { checksOf, jurorsOf, turnsOf } from "../case/work.ts";
import type { Seat } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";

/** At a harness, and at a reproduction. */
const TRIES = 2;

/** What comes before any proposal: a project's baseline, where to look in it, a fragment's harness, and the reproduction. */
export function investigate(state: CaseState): Fact[] {
  if (needsLeaveToInstall(state) || investigationFault(state)) return [];
  const { project } = state.opening;
  const needsBaseline = project && !whyNothingRuns(state);
  if (needsBaseline && checksOf(state, "baseline").length === 0) return [order(state, "baseline")];
  if (project && checksOf(state, "locate").length === 0) return [order(state, "locate")];
  if (whyNothingRuns(state)) return [];

  const [tester] = jurorsOf(state, "tester", "developer");
  const needsHarness = missingNames(state).length > 0 && state.harness === undefined;
  if (tester && needsHarness && turnsOf(state, "harness").length < TRIES) {
    return [ask(state, tester, "harness")];
  }
  return awaitsReproduction(state) ? reproduce(state, tester) : [];
}

/** What the user brought is tried first, and then whatever each of the tester's replies holds. */
function reproduce(state: CaseState, tester: Seat | undefined): Fact[] {
  const tries = turnsOf(state, "reproduce");
  const lastCheck = checksOf(state, "reproduce").at(-1);
  const lastTry = tries.at(-1);
  if (!lastCheck || (lastTry?.reply && !lastTry.unreadable && lastTry.seq > lastCheck.seq)) {
    const testIds = testsOfRank(state, "required").map(({ id }) => id);
    return [order(state, "reproduce", { testIds })];
  }
  return tester && tries.length < TRIES ? [ask(state, tester, "reproduce")] : [];
}

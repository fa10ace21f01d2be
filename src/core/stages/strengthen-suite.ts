import { canRunTests } from "../case/investigation.ts";
import { ask, callForFresh } from "../case/orders.ts";
import { rankingOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import { reportOn } from "../case/suites.ts";
import { benchOf, effortOf, turnsOf } from "../case/work.ts";
import type { Fact } from "../record/event.ts";

/** The leader's author sees what its tests missed, and adds more. If no test passes, all start afresh. */
export function strengthenSuite(state: CaseState): Fact[] {
  if (!canRunTests(state)) return [];
  const [leader] = rankingOf(state).survivors;
  if (!leader) return callForFresh(state);
  const { faults, caught, uncovered } = reportOn(state, leader);
  const earlier = turnsOf(state, "revise");
  const author = benchOf(state).find(({ id }) => id === leader.author);
  const spent =
    earlier.length >= effortOf(state).revisions.whileFlawed ||
    earlier.some(({ proposalId }) => proposalId === leader.id);
  if (!author || spent || (caught === faults.length && uncovered.length === 0)) return [];
  return [ask(state, author, "revise", { proposalId: leader.id })];
}

import { groupAlike, weightOf } from "../case/agreement.ts";
import { canRunTests } from "../case/investigation.ts";
import { callForFresh } from "../case/orders.ts";
import { rankingOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import { effortOf } from "../case/work.ts";
import type { Fact } from "../record/event.ts";

/** Developers propose afresh until one behaviour leads by as much as the strategy asks. */
export function seekAgreement(state: CaseState): Fact[] {
  const { lead } = effortOf(state);
  if (lead === 0 || !canRunTests(state)) return [];
  const { contenders } = rankingOf(state);
  const [most = 0, next = 0] = groupAlike(state, contenders)
    .map((side) => weightOf(state, side))
    .toSorted((first, second) => second - first);
  return most > 0 && most - next < lead ? callForFresh(state) : [];
}

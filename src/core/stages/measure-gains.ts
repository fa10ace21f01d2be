import { canRunTests } from "../case/investigation.ts";
import { changesIn, order } from "../case/orders.ts";
import { keepsBehaviour } from "../case/reference.ts";
import { failuresOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { checksOf } from "../case/work.ts";
import type { Fact } from "../record/event.ts";

/** Measures all that kept the original's behaviour in one run, so that noise falls on all alike. */
export function measureGains(state: CaseState): Fact[] {
  if (!canRunTests(state)) return [];
  const field = changesIn(state).filter(
    (proposal) =>
      keepsBehaviour(state, proposal) && failuresOf(state, proposal, "required").length === 0,
  );
  const measured = checksOf(state, "measure").at(-1)?.proposalIds ?? [];
  if (field.every(({ id }) => measured.includes(id))) return [];
  return [order(state, "measure", { proposalIds: field.map(({ id }) => id) })];
}

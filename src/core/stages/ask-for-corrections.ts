import { ask } from "../case/orders.ts";
import type { CaseState } from "../case/state.ts";
import { jurorsOf, turnsOf, undeliverable } from "../case/work.ts";
import type { Fact } from "../record/event.ts";

const CORRECTIONS_A_SEAT = 2;

/** A developer whose code cannot be written to the user's files is told why, and has the turn again. */
export function askForCorrections(state: CaseState): Fact[] {
  return jurorsOf(state, "developer").flatMap((seat) => {
    const turn = undeliverable(state, seat);
    const refusals = turnsOf(state, undefined, seat).filter(({ correctable }) => correctable);
    if (!turn || refusals.length > CORRECTIONS_A_SEAT) return [];
    return [ask(state, seat, turn.name, { proposalId: turn.proposalId, testId: turn.testId })];
  });
}

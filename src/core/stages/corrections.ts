import type { CaseState, TurnState } from "../case/state.ts";
import type { Seat } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import { ask, isPending, jurorsOf, turnsOf } from "../case/work.ts";

const CORRECTIONS_A_SEAT = 2;

/** The juror's last piece of code, if it could not be delivered. */
export function undeliverable(state: CaseState, seat: Seat): TurnState | undefined {
  const last = turnsOf(state, undefined, seat).findLast(
    (turn) => (turn.name === "propose" || turn.name === "revise") && !isPending(turn),
  );
  return last?.correctable ? last : undefined;
}

/** A developer whose code cannot be written to the user's files is told why, and has the turn again. */
export function askForCorrections(state: CaseState): Fact[] {
  return jurorsOf(state, "developer").flatMap((seat) => {
    const turn = undeliverable(state, seat);
    const refusals = turnsOf(state, undefined, seat).filter(({ correctable }) => correctable);
    if (!turn || refusals.length > CORRECTIONS_A_SEAT) return [];
    return [ask(state, seat, turn.name, { proposalId: turn.proposalId, testId: turn.testId })];
  });
}

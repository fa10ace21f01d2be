import type { Check } from "../record/check.ts";
import type { Proposal, Role, Seat, Turn, TurnName } from "../record/debate.ts";
import { styleOf } from "../strategies/strategies.ts";
import type { Effort, JurorStyle } from "../strategies/strategy.ts";
import type { CaseState, CheckState, TurnState } from "./state.ts";

export interface StyledSeat extends Seat {
  style: JurorStyle;
}

export function effortOf({ strategy, opening }: CaseState): Effort {
  return strategy.effort[opening.preset];
}

export function isBusy(state: CaseState): boolean {
  return [...state.turns.values(), ...state.checks.values()].some(isPending);
}

export function isPending(work: TurnState | CheckState): boolean {
  return work.progress === "pending";
}

/** Work that came to nothing before the last resumption is as if never done. */
function stands(state: CaseState, work: TurnState | CheckState): boolean {
  const unreadable = "unreadable" in work && work.unreadable !== undefined;
  const spoiled = work.progress === "failed" || work.progress === "stopped" || unreadable;
  return !spoiled || work.seq > state.resumedAt;
}

export function turnsOf(state: CaseState, name?: TurnName, seat?: Seat): TurnState[] {
  return [...state.turns.values()].filter(
    (turn) =>
      (!name || turn.name === name) && (!seat || turn.seat === seat.id) && stands(state, turn),
  );
}

export function checksOf(state: CaseState, ...types: Check["type"][]): CheckState[] {
  return [...state.checks.values()].filter(
    (check) => types.includes(check.type) && stands(state, check),
  );
}

/** The seats of these roles, in that order. A juror whose model gave out is excused. */
export function jurorsOf(state: CaseState, ...roles: Role[]): StyledSeat[] {
  const excused = new Set(turnsOf(state).map((turn) => turn.progress === "failed" && turn.seat));
  return roles.flatMap((role) =>
    state.seats
      .filter((seat) => seat.role === role && !excused.has(seat.id))
      .map((seat) => ({ ...seat, style: styleOf(seat) })),
  );
}

/** All jurors, those who wrote no proposal first. */
export function benchOf(state: CaseState): StyledSeat[] {
  return jurorsOf(state, "reviewer", "architect", "tester", "developer");
}

/** The jurors of a role who write proposals, of whom there are none where the user brought them. */
export function authorsOf(state: CaseState, role: Role): StyledSeat[] {
  return state.kind.writes === "nothing" ? [] : jurorsOf(state, role);
}

/** A juror cannot write a test for a project that it has not read. */
export function canWriteTests(state: CaseState, juror: StyledSeat): boolean {
  return juror.style.readsProjects || !state.opening.project;
}

/** The juror's last piece of code, if it could not be delivered. */
export function undeliverable(state: CaseState, seat: Seat): TurnState | undefined {
  const last = turnsOf(state, undefined, seat).findLast(
    (turn) => (turn.name === "propose" || turn.name === "revise") && !isPending(turn),
  );
  return last?.correctable ? last : undefined;
}

/** The proposal that a turn revises, attacks or explains. */
export function proposalOf(state: CaseState, { id, proposalId = "" }: Turn): Proposal {
  const proposal = state.proposals.get(proposalId);
  if (!proposal) throw new Error(`The turn ${id} is about no proposal in the record.`);
  return proposal;
}

/** The check ran this proposal, or another with the same code. */
export function isCheckOf(state: CaseState, check: Check, { hash }: Proposal): boolean {
  return check.proposalIds.some((id) => state.proposals.get(id)?.hash === hash);
}

import type { CaseState, CheckState, TurnState } from "./state.ts";
import type { Check } from "../record/check.ts";
import type { Role, Seat, Turn, TurnName } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import { PRESETS, type PresetRules } from "./presets.ts";

export function rulesOf(state: CaseState): PresetRules {
  return PRESETS[state.opening.preset];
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
export function jurorsOf(state: CaseState, ...roles: Role[]): Seat[] {
  const excused = new Set(turnsOf(state).map((turn) => turn.progress === "failed" && turn.seat));
  return roles.flatMap((role) =>
    state.seats.filter((seat) => seat.role === role && !excused.has(seat.id)),
  );
}

/** All jurors, those who wrote no proposal first. */
export function benchOf(state: CaseState): Seat[] {
  return jurorsOf(state, "reviewer", "architect", "tester", "developer");
}

export function isSmallJury(state: CaseState): boolean {
  return state.seats.every((seat) => seat.small);
}

/** The user brought the proposals, and the jury writes none. */
export function onlyJudges({ opening: { intake } }: CaseState): boolean {
  return intake.kind === "judge" || intake.kind === "review";
}

/** `ahead` counts the like turns that the seat is given in the same step. */
export function ask(
  state: CaseState,
  seat: Seat,
  name: TurnName,
  subject: Pick<Turn, "proposalId" | "testId" | "poll"> = {},
  ahead = 0,
): Fact {
  const stem = `${subject.poll?.id ?? name}-${seat.id}`;
  let number = 1;
  while (state.turns.has(`${stem}-${number}`)) number++;
  return {
    type: "turn.requested",
    turn: { id: `${stem}-${number + ahead}`, seat: seat.id, name, ...subject },
  };
}

/** Asks those of the seats that have not yet had this turn. */
export function askOnce(
  state: CaseState,
  seats: Seat[],
  name: TurnName,
  subject?: Pick<Turn, "proposalId">,
): Fact[] {
  return seats
    .filter((seat) => turnsOf(state, name, seat).length === 0)
    .map((seat) => ask(state, seat, name, subject));
}

export function order(
  state: CaseState,
  type: Check["type"],
  subject: Partial<Pick<Check, "proposalIds" | "testIds" | "fresh">> = {},
): Fact {
  const id = [type, state.lastSeq, ...(subject.proposalIds?.slice(0, 1) ?? [])].join("-");
  return { type: "check.requested", check: { id, type, proposalIds: [], testIds: [], ...subject } };
}

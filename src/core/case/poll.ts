import type { Ballot, Seat, Turn } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import type { CaseState } from "./state.ts";
import { benchOf, turnsOf } from "./work.ts";

export type Poll = NonNullable<Turn["poll"]>;

export function labelOf(index: number): string {
  return String.fromCharCode("A".charCodeAt(0) + index);
}

/** More copies of a poor judge add nothing: two are enough to see each order once. */
export function panelOf(state: CaseState, size: number): Seat[] {
  const bench = benchOf(state);
  const judges = bench.filter(({ style }) => style.judgesWell);
  return judges.length > 0 ? judges.slice(0, size) : bench.slice(0, 2);
}

/** The poll as some juror saw it, once it has been put to the jury. */
export function heldPoll(state: CaseState, pollId: string): Poll | undefined {
  return turnsOf(state).find((turn) => turn.poll?.id === pollId)?.poll;
}

export function ballotsIn(state: CaseState, pollId: string): Ballot[] {
  const ballots = state.ballots.filter((ballot) => ballot.pollId === pollId);
  return [...new Map(ballots.map((ballot) => [ballot.seat, ballot])).values()];
}

/**
 * Each option's share of the poll. Where every ballot has odds they are averaged as log-odds,
 * which cancels a bias that the reversed orders share; otherwise each ballot is one vote.
 */
export function sharesOf(ballots: Ballot[], optionIds: string[]): Map<string, number> {
  const cast = ballots.filter(({ choice }) => choice !== null);
  const weigh = (id: string): number => {
    if (!cast.every(({ odds }) => odds)) return cast.filter(({ choice }) => choice === id).length;
    const logs = cast.map(({ odds }) => Math.log(Math.max(odds?.[id] ?? 0, 1e-6)));
    return Math.exp(logs.reduce((sum, log) => sum + log, 0) / Math.max(1, cast.length));
  };
  const total = optionIds.reduce((sum, id) => sum + weigh(id), 0);
  return new Map(optionIds.map((id) => [id, total === 0 ? 0 : weigh(id) / total]));
}

/** Of options with equal shares, the first. */
export function favourite(shares: Map<string, number>): [id: string, share: number] | undefined {
  return [...shares].toSorted((first, second) => second[1] - first[1])[0];
}

export function pollIdOf(test: Test, hearing: number): string {
  return `rule-${test.id}-${hearing}`;
}

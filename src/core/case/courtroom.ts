import type { Proposal, TurnName } from "../record/debate.ts";
import { styleOf } from "../strategies/strategies.ts";
import { rankingOf } from "./ranking.ts";
import type { CaseState, CheckState } from "./state.ts";

export type Stage =
  "intake" | "reproduce" | "plan" | "propose" | "check" | "debate" | "vote" | "verdict";

const STAGES: Stage[] = [
  "intake",
  "reproduce",
  "plan",
  "propose",
  "check",
  "debate",
  "vote",
  "verdict",
];

const STAGE_OF_TURN: Record<TurnName, Stage> = {
  reply: "intake",
  harness: "intake",
  reproduce: "reproduce",
  plan: "plan",
  propose: "propose",
  answer: "propose",
  tests: "propose",
  revise: "debate",
  rule: "debate",
  object: "debate",
  critique: "debate",
  vote: "vote",
  explain: "verdict",
};

function stageOfCheck({ type, fresh }: CheckState): Stage {
  if (type === "reproduce") return "reproduce";
  if (type === "baseline" || type === "locate") return "intake";
  return fresh || type === "reach" ? "verdict" : "check";
}

/** The earliest stage with work under way. Checks and fresh proposals in mid-debate are debate. */
export function stageOf(state: CaseState): Stage {
  if (state.verdict || state.reply !== undefined) return "verdict";
  const work = [
    ...[...state.turns.values()].map((turn) => ({ ...turn, stage: STAGE_OF_TURN[turn.name] })),
    ...[...state.checks.values()].map((check) => ({ ...check, stage: stageOfCheck(check) })),
  ];
  const pending = work.filter(({ progress }) => progress === "pending");
  const latest = work.toSorted((first, second) => first.seq - second.seq).at(-1);
  const earliest = STAGES.find((stage) => pending.some((item) => item.stage === stage));
  const current = earliest ?? latest?.stage ?? "intake";
  const debating = work.some(({ stage }) => stage === "debate");
  return debating && (current === "propose" || current === "check") ? "debate" : current;
}

/** The proposal that a juror revises and backs. */
export function ownProposal(state: CaseState, seatId: string): Proposal | undefined {
  const seat = state.seats.find(({ id }) => id === seatId);
  const inOrder =
    seat && styleOf(seat).standsBy === "best"
      ? rankingOf(state).ranked
      : [...state.proposals.values()].toReversed();
  return inOrder.find(({ id, author }) => author === seatId && !state.withdrawn.has(id));
}

/** The proposal that a juror last voted for, or else its own. */
export function backedBy(state: CaseState, seat: string): Proposal | undefined {
  const vote = state.ballots.findLast(
    (ballot) => ballot.seat === seat && state.turns.get(ballot.turnId)?.name === "vote",
  );
  return state.proposals.get(vote?.choice ?? "") ?? ownProposal(state, seat);
}

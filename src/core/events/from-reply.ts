import type { CaseState } from "../case/state.ts";
import type { Turn } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import type { Heard } from "../turns/turn-type.ts";
import { typeOfTurn } from "../turns/turns.ts";

/** The facts that a juror's reply brings: itself, and whatever can be read from it. */
export function eventsFromReply(state: CaseState, turn: Turn, reply: Heard): Fact[] {
  const reading =
    reply.text.trim() === "" && !reply.change
      ? { unreadable: "The reply is empty." }
      : (typeOfTurn(state, turn).read?.(state, turn, reply) ?? []);
  const finished = finishOf(turn, reply);
  if (Array.isArray(reading)) return [finished, ...reading];
  return [{ ...finished, ...reading }, ...abstention(turn, reading.unreadable)];
}

export function finishOf(turn: Turn, heard: Heard): Extract<Fact, { type: "turn.finished" }> {
  const { change: _, ...reply } = heard;
  return { type: "turn.finished", turnId: turn.id, reply };
}

/** A juror who gives no readable ballot abstains, and is shown to. */
export function abstention(turn: Turn, reason: string): Fact[] {
  if (!turn.poll) return [];
  const ballot = { turnId: turn.id, seat: turn.seat, pollId: turn.poll.id, choice: null, reason };
  return [{ type: "ballot.cast", ballot }];
}

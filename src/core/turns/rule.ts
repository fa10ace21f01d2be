import { ballotsIn, labelOf, pollIdOf } from "../case/poll.ts";
import type { CaseState } from "../case/state.ts";
import { clipped } from "../present/text.ts";
import { roomFor, showOptions, showSubject } from "../prompt/exhibits.ts";
import { choicePrefill } from "../prompt/prefill.ts";
import { readChoice } from "../read/replies/choice.ts";
import type { Ballot, Reply, Turn } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import type { ReplyFacts, TurnType } from "./turn-type.ts";

/** Which of the real results on one input the task calls for. */
export const rule: TurnType = {
  variables(state, seat, turn) {
    const test = state.tests.get(turn.testId ?? "");
    if (!test) throw new Error(`The turn ${turn.id} is about no test in the record.`);
    return {
      input: showSubject(state, test),
      options: showOptions(turn, ({ shown }) => clipped(shown, roomFor(seat) / 10)),
      arguments: argumentsOn(state, test, turn),
    };
  },
  prefill: choicePrefill,
  read: (_, turn, reply) => readBallot(turn, reply),
};

/** At a second hearing: what was argued at the first, with no names and no count. */
function argumentsOn(state: CaseState, test: Test, { poll }: Turn): string {
  if (poll?.id === pollIdOf(test, 1)) return "";
  const ballots = ballotsIn(state, pollIdOf(test, 1)).filter(
    ({ choice, reason }) => choice && reason,
  );
  const oneEach = new Map(ballots.map(({ choice, reason }) => [choice, reason]));
  const dispute = state.turns.get(state.disputes.get(test.id) ?? "")?.reply?.text;
  const argued = [...oneEach.values(), ...(dispute ? [dispute] : [])];
  return argued.map((text) => `- ${clipped(text.replaceAll("\n", " "), 800)}`).join("\n");
}

export function readBallot({ id: turnId, seat, poll }: Turn, reply: Reply): ReplyFacts {
  const options = new Map(poll?.options.map(({ id }, index) => [labelOf(index), id]));
  const { label, reason } = readChoice(reply.text, [...options.keys()]);
  const choice = options.get(label ?? "");
  if (!poll || choice === undefined)
    return { unreadable: "The reply does not name exactly one option." };

  const ballot: Ballot = { turnId, seat, pollId: poll.id, choice, reason };
  const total = [...options.keys()].reduce((sum, key) => sum + (reply.odds?.[key] ?? 0), 0);
  if (total > 0) {
    const odds = [...options].map(([key, id]) => [id, (reply.odds?.[key] ?? 0) / total] as const);
    ballot.odds = Object.fromEntries(odds);
  }
  return [{ type: "ballot.cast", ballot }];
}

import { rankingOf } from "../case/ranking.ts";
import { clipped } from "../present/text.ts";
import { roomFor, showProposal } from "../prompt/exhibits.ts";
import type { TurnType } from "./turn-type.ts";

/** A reading of the proposals, where none could be run. */
export const critique: TurnType = {
  variables(state, seat) {
    const answers = rankingOf(state).ranked.map(
      (answer) => `${answer.id}:\n${showProposal(state, seat, answer)}`,
    );
    return { answers: clipped(answers.join("\n\n"), roomFor(seat)) };
  },
};

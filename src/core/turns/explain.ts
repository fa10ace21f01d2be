import { proposalOf } from "../case/work.ts";
import { showProposal } from "../prompt/exhibits.ts";
import type { TurnType } from "./turn-type.ts";

/** A few sentences on how the winner works. */
export const explain: TurnType = {
  variables: (state, seat, turn) => ({
    proposal: showProposal(state, seat, proposalOf(state, turn)),
  }),
  prefill: () => ({ text: "The code", stop: ["\n", "```"] }),
};

import { addJurorTests } from "../case/additions.ts";
import { canRunTests } from "../case/investigation.ts";
import { inputsNamed } from "../case/reply-tests.ts";
import { showOptions, showProposal } from "../prompt/exhibits.ts";
import { choicePrefill } from "../prompt/prefill.ts";
import { readBallot } from "./rule.ts";
import type { TurnType } from "./turn-type.ts";

/** A choice among the finalists. Inputs that the juror's reason names are run. */
export const vote: TurnType = {
  variables: (state, seat, turn) => ({
    options: showOptions(turn, ({ id }) => {
      const finalist = state.proposals.get(id);
      return finalist ? `\n${showProposal(state, seat, finalist)}` : "";
    }),
  }),
  prefill: choicePrefill,
  read(state, turn, reply) {
    const ballot = readBallot(turn, reply);
    if (!Array.isArray(ballot) || state.kind.writes === "tests" || !canRunTests(state))
      return ballot;
    return [...ballot, ...addJurorTests(state, turn, inputsNamed(state, reply.text))];
  },
};

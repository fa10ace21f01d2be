import { addJurorTests, findTest } from "../case/additions.ts";
import { inputsNamed, testsIn } from "../case/reply-tests.ts";
import type { CaseState } from "../case/state.ts";
import { proposalOf } from "../case/work.ts";
import { showProposal } from "../prompt/exhibits.ts";
import { testPrefill } from "../prompt/prefill.ts";
import type { Proposal } from "../record/debate.ts";
import type { TurnType } from "./turn-type.ts";

/** An attack on the leader. It has weight only through the tests and inputs that it names. */
export const object: TurnType = {
  varied: true,
  usesTools: true,
  variables(state, seat, turn) {
    const proposal = proposalOf(state, turn);
    return {
      proposal: showProposal(state, seat, proposal),
      uncovered: showUncovered(state, proposal),
    };
  },
  prefill: testPrefill,
  read(state, turn, reply) {
    const { tests: given, prose } = testsIn(state, reply);
    const tests = [...given, ...inputsNamed(state, prose, given)];
    const added = addJurorTests(state, turn, tests);
    const cited = [
      ...tests.flatMap((body) => findTest(state, body) ?? []),
      ...(added[0]?.tests ?? []),
    ];
    const objection = {
      turnId: turn.id,
      seat: turn.seat,
      proposalId: proposalOf(state, turn).id,
      claim: prose,
      testIds: cited.map(({ id }) => id),
    };
    return [...added, { type: "objection.raised", objection }];
  },
};

export function showUncovered(state: CaseState, proposal: Proposal): string {
  const coverage = state.evidence.get(proposal.hash)?.coverage ?? [];
  return coverage
    .flatMap(({ path, uncovered }) => {
      const lines = proposal.files[path]?.split("\n") ?? [];
      return uncovered.flatMap((line) => lines[line - 1]?.trim() || []);
    })
    .slice(0, 12)
    .join("\n");
}

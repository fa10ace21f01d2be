import { differOn } from "../case/agreement.ts";
import { backedBy, finalBallots } from "../case/leader.ts";
import { rankingOf } from "../case/ranking.ts";
import { behaviourKey, cellOf, failuresOf, liveTests } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { showResult } from "../present/results.ts";
import { inlineCode } from "../present/text.ts";
import type { Proposal } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import type { Difference, Verdict } from "../record/verdict.ts";
import { showInput } from "../source/show-test.ts";

export function tallyOf(state: CaseState): Verdict["tally"] {
  return [...Map.groupBy(finalBallots(state), ({ choice }) => choice)]
    .map(([proposalId, ballots]) => ({ proposalId, votes: ballots.length }))
    .sort((first, second) => second.votes - first.votes);
}

/** Each juror who still stands against the winner: by a ballot, an objection, or a rival that survived. */
export function dissentFrom(state: CaseState, winner: Proposal): Verdict["dissent"] {
  const ballots = finalBallots(state).flatMap(({ seat, choice, reason }) =>
    choice === null || choice === winner.id ? [] : [{ seat, proposalId: choice, reason }],
  );
  // A review lists its reviewers' remarks by themselves.
  const raised = state.kind.judges === "change" ? [] : state.objections;
  const objections = raised.flatMap(({ seat, testIds }) => {
    const test = failuresOf(state, winner, "upheld", "open").find(({ id }) => testIds.includes(id));
    return test ? [{ seat, proposalId: winner.id, reason: onInput(state, winner, test) }] : [];
  });
  const rivals = rankingOf(state).contenders.flatMap((rival) => {
    const test = smallestDifference(state, winner, [rival]);
    if (!test || rival.author === "user" || backedBy(state, rival.author) !== rival) return [];
    return [{ seat: rival.author, proposalId: rival.id, reason: onInput(state, rival, test) }];
  });
  const all = [...ballots, ...objections, ...rivals];
  return all.filter(({ seat }, index) => all.findIndex((other) => other.seat === seat) === index);
}

/** The smallest input on which the winner and a rival differ, with what each proposal that met it does. */
export function differenceOf(state: CaseState, winner: Proposal): Difference | undefined {
  const { ranked, contenders } = rankingOf(state);
  const test =
    smallestDifference(state, winner, contenders) ?? smallestDifference(state, winner, ranked);
  if (!test) return undefined;
  const tried = [...new Set([winner, ...ranked])].filter((side) => cellOf(state, side, test));
  const sides = Map.groupBy(tried, (side) => behaviourKey(state, side, test));
  return {
    testId: test.id,
    input: showInput(test.body),
    sides: [...sides.values()].map((side) => ({
      proposalIds: side.map(({ id }) => id),
      shown: side[0] ? showResult(state, side[0], test) : "",
    })),
  };
}

/** A single call says more than a script or a suite, whatever their lengths. A shrunk input wins a tie. */
function smallestDifference(
  state: CaseState,
  winner: Proposal,
  rivals: Proposal[],
): Test | undefined {
  const size = ({ body, origin }: Test): number => {
    const isInput = body.form === "call" || body.form === "program";
    return showInput(body).length + (isInput ? 0 : 1e9) - (origin === "search" ? 0.5 : 0);
  };
  return liveTests(state)
    .filter((test) => rivals.some((rival) => differOn(state, winner, rival, test)))
    .sort((first, second) => size(first) - size(second))[0];
}

function onInput(state: CaseState, proposal: Proposal, test: Test): string {
  const result = showResult(state, proposal, test, inlineCode);
  return `On ${inlineCode(showInput(test.body))}, ${proposal.id} ${result}.`;
}

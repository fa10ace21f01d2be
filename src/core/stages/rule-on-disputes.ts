import { splitsOf, withOriginal } from "../case/disputes.ts";
import { closeHearing, openHearings } from "../case/hearing.ts";
import { canRunTests } from "../case/investigation.ts";
import { ballotsIn, pollIdOf } from "../case/poll.ts";
import { rankingOf } from "../case/ranking.ts";
import {
  behaviourKey,
  failuresOf,
  rankOf,
  regressionsOf,
  rulingOf,
  testsOfRank,
} from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import type { Proposal } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import type { Test } from "../record/test.ts";

/** Jurors see the task, the input and the real values, and say which the task calls for. */
export function ruleOnDisputes(state: CaseState): Fact[] {
  if (!canRunTests(state)) return [];
  for (const test of testsOfRank(state, "open", "upheld")) {
    const ruling = closeHearing(state, test);
    if (ruling) return ruling;
  }

  const { contenders } = rankingOf(state);
  const tests = [...new Set([...rehearings(state), ...disputedTests(state, contenders)])];
  return openHearings(
    state,
    tests.map((test) => ({ test, parties: withOriginal(state, contenders, test) })),
  );
}

/** A test is heard once more, with the arguments so far, if the jury split or a developer disputes it. */
function rehearings(state: CaseState): Test[] {
  if (!state.strategy.rehears) return [];
  return testsOfRank(state, "open", "upheld").filter((test) => {
    if (state.rulings.get(test.id)?.length !== 1) return false;
    const choices = ballotsIn(state, pollIdOf(test, 1)).flatMap(({ choice }) => choice ?? []);
    const split = rankOf(state, test) === "open" && new Set(choices).size > 1;
    return split || state.disputes.has(test.id);
  });
}

/** Open tests whose ruling could change the verdict, one for each way of dividing the contenders. */
function disputedTests(state: CaseState, contenders: Proposal[]): Test[] {
  const [leader] = contenders;
  if (!leader) return [];
  const objected = state.objections.flatMap(({ testIds }) => testIds);
  const failed = failuresOf(state, leader, "open");
  const against = [
    ...failed.filter(({ id }) => objected.includes(id)),
    ...regressionsOf(state, leader),
  ];

  const splits = Map.groupBy(splitsOf(state, contenders), (test) => {
    const keys = contenders.map((proposal) => behaviourKey(state, proposal, test));
    return keys.map((key) => keys.indexOf(key)).join();
  });
  const dividing = [...splits.values()]
    .filter((tests) => tests.every((test) => !rulingOf(state, test)))
    .flatMap((tests) => tests.slice(0, 1));

  const asserted = state.strategy.trustsAssertions ? failed : [];
  return [...against, ...dividing, ...asserted].filter((test) => !rulingOf(state, test));
}

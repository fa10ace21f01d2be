import { newTests } from "../case/additions.ts";
import { choicesOn, splitsOf, withOriginal } from "../case/disputes.ts";
import { canRunTests } from "../case/investigation.ts";
import {
  ballotsIn,
  favourite,
  heldPoll,
  openPoll,
  panelOf,
  type Poll,
  pollIdOf,
  sharesOf,
} from "../case/poll.ts";
import { PRESETS } from "../case/presets.ts";
import { rankingOf } from "../case/ranking.ts";
import {
  bareInput,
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
import type { Ruling, Test } from "../record/test.ts";

/** The ids of the options that are not behaviours. A behaviour's id is its key. */
const EXPECTED = "expected";
const EITHER = "either";

/** Jurors see the task, the input and the real values, and say which the task calls for. */
export function ruleOnDisputes(state: CaseState): Fact[] {
  if (!canRunTests(state)) return [];
  for (const test of testsOfRank(state, "open", "upheld")) {
    const poll = heldPoll(state, nextPollId(state, test));
    if (poll) return conclude(state, test, poll);
  }

  const { contenders } = rankingOf(state);
  const preset = PRESETS[state.opening.preset];
  const panel = panelOf(state, preset.panel);
  const heard = [...state.rulings.values()].flat().filter(({ by }) => by === "jury").length;
  return [...new Set([...rehearings(state), ...disputedTests(state, contenders)])]
    .map((test) => ({ testId: test.id, poll: pollOn(state, test, contenders) }))
    .filter(({ poll }) => poll.options.length >= 2)
    .slice(0, Math.max(0, preset.hearings - heard))
    .flatMap((subject) => openPoll(state, panel, "rule", subject));
}

function nextPollId(state: CaseState, test: Test): string {
  return pollIdOf(test, (state.rulings.get(test.id)?.length ?? 0) + 1);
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

function pollOn(state: CaseState, test: Test, contenders: Proposal[]): Poll {
  const parties = withOriginal(state, contenders, test);
  const results = choicesOn(state, { test, parties }).map(({ key, label }) => ({
    id: key ?? EXPECTED,
    shown: `It ${label}`,
  }));
  const either = {
    id: EITHER,
    shown:
      test.body.form === "script"
        ? "It need not pass: the test asks for something that the task does not"
        : "The task does not allow this input, or leaves the result open",
  };
  const options = [...results, either].slice(0, state.strategy.options.ruling);
  return { id: nextPollId(state, test), options };
}

function conclude(state: CaseState, test: Test, poll: Poll): Fact[] {
  const ballots = ballotsIn(state, poll.id);
  const cast = ballots.filter(({ choice }) => choice !== null);
  const ids = poll.options.map(({ id }) => id);
  const [winner, share] = favourite(sharesOf(ballots, ids)) ?? [EITHER, 0];
  const option = poll.options.find(({ id }) => id === winner);
  const rule = (ruling: Omit<Ruling, "by" | "testId">, testId = test.id): Fact => ({
    type: "test.ruled",
    ruling: { testId, by: "jury", ...ruling },
  });

  if (!option || share < state.strategy.majority || cast.length * 2 <= ballots.length) {
    const standing = rulingOf(state, test)?.standing ?? "open";
    const reason = "The jury could not settle it.";
    return [rule({ ...rulingOf(state, test), standing, reason })];
  }

  const reason = cast.find(({ choice }) => choice === winner)?.reason || `${option.shown}.`;
  if (winner === EITHER) return [rule({ standing: "struck", reason })];
  if (winner === EXPECTED) return [rule({ standing: "upheld", reason })];
  const wanted = { key: winner, shown: option.shown.replace(/^It /, "") };
  if (!ids.includes(EXPECTED)) return [rule({ standing: "upheld", wanted, reason })];

  // The test expected the wrong thing. Its input lives on if it still tells proposals apart.
  const body = bareInput(test.body);
  const divides = splitsOf(state, rankingOf(state).contenders).includes(test);
  const [heir] = body && divides ? newTests(state, [{ ...test, body }]) : [];
  const struck = rule({ standing: "struck", reason });
  if (!heir) return [struck];
  const upheld = rule({ standing: "upheld", wanted, reason }, heir.id);
  return [struck, { type: "tests.added", tests: [heir] }, upheld];
}

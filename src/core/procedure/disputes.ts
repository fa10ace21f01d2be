import { differOn, weightOf } from "../case/agreement.ts";
import { asserts, cellOf, conductOf, ORIGINAL, rulingOf, testsOfRank } from "../case/results.ts";
import { failuresOf, regressionsOf, standingsOf } from "../case/standings.ts";
import type { CaseState } from "../case/state.ts";
import { showCell } from "../case/wording.ts";
import type { Proposal } from "../record/debate.ts";
import type { Test, TestBody } from "../record/test.ts";
import type { Choice } from "../record/verdict.ts";
import { showInput } from "../source/show-test.ts";
import { leaderOf } from "./vote.ts";

const QUESTIONS = 2;

/** A test whose right result is in doubt, and the proposals whose behaviour on it is at stake. */
export interface Dispute {
  test: Test;
  parties: Proposal[];
}

/** The open tests on which these proposals differ: those where all return a value first, then the shortest. */
export function splitsOf(state: CaseState, proposals: Proposal[]): Test[] {
  const breakdowns = (test: Test): number =>
    Number(proposals.some((proposal) => !cellOf(state, proposal, test)?.behaviour.value));
  return testsOfRank(state, "open")
    .filter(({ origin }) => origin !== "project")
    .filter((test) =>
      proposals.some((one) => proposals.some((other) => differOn(state, one, other, test))),
    )
    .sort(
      (first, second) =>
        breakdowns(first) - breakdowns(second) ||
        showInput(first.body).length - showInput(second.body).length,
    );
}

export function splitOf(state: CaseState, parties: Proposal[]): Dispute | undefined {
  const [test] = splitsOf(state, parties);
  return test && { test, parties };
}

/** An example read from prose, against which all proposals agree and fail nothing else. */
export function doubtedExample(state: CaseState): Dispute | undefined {
  const { ranked: parties } = standingsOf(state);
  const [closest] = parties;
  if (!closest || weightOf(state, parties) < 2 || state.answers >= QUESTIONS) return undefined;
  const failures = failuresOf(state, closest, "first");
  const doubted = (test: Test): boolean =>
    test.prose !== undefined &&
    !rulingOf(state, test) &&
    cellOf(state, closest, test)?.status === "wrong" &&
    conductOf(state, closest, test) !== null &&
    parties.every((party) => conductOf(state, party, test) === conductOf(state, closest, test));
  const [test] = failures;
  return test && failures.length === 1 && doubted(test) ? { test, parties } : undefined;
}

/** The one question that needs the user, if there is one. */
export function deadlockOf(state: CaseState): Dispute | undefined {
  if (state.answers >= QUESTIONS) return undefined;
  const { finalists, survivors } = standingsOf(state);
  const leader = leaderOf(state);
  if (!leader || finalists.length === 0) return doubtedExample(state);
  const [failed] = [...failuresOf(state, leader, "upheld"), ...regressionsOf(state, leader)];
  if (failed) return { test: failed, parties: withOriginal(state, survivors, failed) };
  return splitOf(state, finalists);
}

/** The untouched code is a party wherever it gives a result of its own. */
export function withOriginal(state: CaseState, proposals: Proposal[], test: Test): Proposal[] {
  const original = state.proposals.get(ORIGINAL);
  const status = original && cellOf(state, original, test)?.status;
  return original && (status === "ran" || status === "pass") ? [...proposals, original] : proposals;
}

/** The results to choose between: what the test or a ruling expects, and each real behaviour. */
export function choicesOn(state: CaseState, { test, parties }: Dispute): Choice[] {
  const sides = Map.groupBy(parties, (party) => conductOf(state, party, test));
  const idsOf = (key: string): string[] => (sides.get(key) ?? []).map(({ id }) => id);
  const choices: Choice[] = [];

  const wanted = rulingOf(state, test)?.wanted;
  if (wanted) {
    const { key, shown } = wanted;
    choices.push({ label: shown, means: "value", key, proposalIds: idsOf(key) });
  } else if (asserts(test.body)) {
    choices.push({ label: showExpected(test.body), means: "expected", proposalIds: idsOf("pass") });
  }
  if (test.body.form === "script") return choices;

  for (const [key, [party]] of sides) {
    const cell = party && cellOf(state, party, test);
    if (key === null || key !== cell?.key || key === wanted?.key) continue;
    choices.push({ label: showCell(cell), means: "value", key, proposalIds: idsOf(key) });
  }
  return choices;
}

/** In the same words as `showCell`, so that no juror can tell an expectation from a behaviour. */
export function showExpected(body: TestBody): string {
  if (body.form === "call" && body.raises !== undefined) return `raises ${body.raises}`;
  if (body.form === "call" && body.expected !== undefined) return `returns ${body.expected}`;
  if ("prints" in body && body.prints !== undefined) return `prints ${JSON.stringify(body.prints)}`;
  return "passes this test";
}

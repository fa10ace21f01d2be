import { isUnchanged, keepsBehaviour } from "../case/reference.ts";
import { ORIGINAL } from "../case/results.ts";
import { distinct, failuresOf, rankingOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import { reportOn } from "../case/suites.ts";
import type { Proposal } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import { callForFresh } from "./drafts.ts";
import { canRunTests } from "./investigate.ts";
import { ask, benchOf, checksOf, order, rulesOf, turnsOf } from "../case/work.ts";

/** Runs each change beside the original, on the known inputs and on many generated ones. */
export function compareWithOriginal(state: CaseState): Fact[] {
  return onceEach(state, "compare");
}

/** Measures all that kept the original's behaviour in one run, so that noise falls on all alike. */
export function measureGains(state: CaseState): Fact[] {
  if (!canRunTests(state)) return [];
  const field = changesIn(state).filter(
    (proposal) =>
      keepsBehaviour(state, proposal) && failuresOf(state, proposal, "required").length === 0,
  );
  const measured = checksOf(state, "measure").at(-1)?.proposalIds ?? [];
  if (field.every(({ id }) => measured.includes(id))) return [];
  return [order(state, "measure", { proposalIds: field.map(({ id }) => id) })];
}

/** Runs each set of tests on the user's code, and on copies of it with a fault planted. */
export function assessSuites(state: CaseState): Fact[] {
  return onceEach(state, "assess");
}

/** The leader's author sees what its tests missed, and adds more. If no test passes, all start afresh. */
export function strengthenSuite(state: CaseState): Fact[] {
  if (!canRunTests(state)) return [];
  const [leader] = rankingOf(state).survivors;
  if (!leader) return callForFresh(state);
  const { faults, caught, uncovered } = reportOn(state, leader);
  const earlier = turnsOf(state, "revise");
  const author = benchOf(state).find(({ id }) => id === leader.author);
  const spent =
    earlier.length >= rulesOf(state).revisions ||
    earlier.some(({ proposalId }) => proposalId === leader.id);
  if (!author || spent || (caught === faults.length && uncovered.length === 0)) return [];
  return [ask(state, author, "revise", { proposalId: leader.id })];
}

function onceEach(state: CaseState, type: "compare" | "assess"): Fact[] {
  if (!canRunTests(state)) return [];
  const ordered = checksOf(state, type).map(
    ({ proposalIds: [id = ""] }) => state.proposals.get(id)?.hash,
  );
  return changesIn(state)
    .filter(({ hash }) => !ordered.includes(hash))
    .map(({ id }) => order(state, type, { proposalIds: [id] }));
}

function changesIn(state: CaseState): Proposal[] {
  const proposals = [...state.proposals.values()].filter(
    (proposal) =>
      proposal.id !== ORIGINAL && !state.withdrawn.has(proposal.id) && !isUnchanged(proposal),
  );
  return distinct(proposals);
}

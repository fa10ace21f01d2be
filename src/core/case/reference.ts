import { changedPaths } from "../patch/change.ts";
import type { Proposal } from "../record/debate.ts";
import type { BehaviourChange } from "../record/comparison.ts";
import type { Goal } from "../record/intake.ts";
import type { Gain } from "../record/measurement.ts";
import { showInput } from "../source/show-test.ts";
import { mainFileOf, resultsOf } from "./findings.ts";
import { gainsOf, meritOf } from "./gain.ts";
import { isMeant } from "./intent.ts";
import { cellOf, originalCell, regresses, testsOfRank } from "./results.ts";
import type { CaseState } from "./state.ts";
import { movedTests } from "./suite-effect.ts";

export function goalOf(state: CaseState): Goal {
  return state.opening.intake.goal ?? "clarity";
}

export function isUnchanged(proposal: Proposal): boolean {
  return changedPaths(proposal).length === 0;
}

/**
 * The inputs on which a change departs from the original: handled ones first, then the shortest.
 * An input that the user has given a result for, or has struck, is the user's to decide.
 */
export function behaviourChangesOf(state: CaseState, proposal: Proposal): BehaviourChange[] {
  if (!state.kind.keepsBehaviour) return [];
  const path = mainFileOf(state);
  const tested = testsOfRank(state, "open").flatMap((test): BehaviourChange[] => {
    const [before, after] = [originalCell(state, test), cellOf(state, proposal, test)];
    const moved = before && after && regresses(state, proposal, test);
    return moved ? [{ path, body: test.body, before, after, handled: true }] : [];
  });
  const found = state.evidence.get(proposal.hash)?.comparison?.moves ?? [];
  const decided = new Set(
    testsOfRank(state, "required", "struck").map(({ body }) => showInput(body)),
  );
  const byInput = new Map([...tested, ...found].map((move) => [showInput(move.body), move]));
  return [...byInput]
    .filter(([input]) => !decided.has(input))
    .sort(
      ([first, one], [second, other]) =>
        Number(other.handled) - Number(one.handled) || first.length - second.length,
    )
    .map(([, move]) => move);
}

/** It differs from the original only where that crashed, or where the change is meant to. */
export function keepsBehaviour(state: CaseState, proposal: Proposal): boolean {
  return differencesOf(state, proposal).every((subject) => isMeant(state, subject));
}

/** The inputs and the names of the tests on which it departs from what the original handled. */
export function differencesOf(state: CaseState, proposal: Proposal): string[] {
  const moves = behaviourChangesOf(state, proposal).filter(({ handled }) => handled);
  const tests = movedTests(state, proposal).map(({ name }) => name);
  return [...moves.map(({ body }) => showInput(body)), ...tests];
}

/** Before and after, from the latest measurement. Empty if the goal was not measured. */
export function gainsFor(state: CaseState, proposal: Proposal): Gain[] {
  const measurement = resultsOf(state, "measure").at(-1);
  return measurement ? gainsOf(measurement, goalOf(state), measuredId(state, proposal)) : [];
}

export function meritFor(state: CaseState, proposal: Proposal): number {
  const measurement = resultsOf(state, "measure").at(-1);
  return measurement ? meritOf(measurement, goalOf(state), measuredId(state, proposal)) : 0;
}

/** Where a gain is needed: it is a copy of the original, or was measured and is no better. */
export function gainsNothing(state: CaseState, proposal: Proposal): boolean {
  if (!state.kind.needsGain) return false;
  if (isUnchanged(proposal)) return true;
  return gainsFor(state, proposal).length > 0 && meritFor(state, proposal) === 0;
}

/** Equal answers are measured once, under the id of one of them. */
function measuredId(state: CaseState, { id, hash }: Proposal): string {
  const measured = Object.keys(resultsOf(state, "measure").at(-1)?.runs ?? {});
  return measured.find((other) => state.proposals.get(other)?.hash === hash) ?? id;
}

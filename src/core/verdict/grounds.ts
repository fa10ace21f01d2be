import { compareUnseen, UNSEEN_INPUTS, weightOf } from "../case/agreement.ts";
import { baselineOf, isChangeCase } from "../case/findings.ts";
import {
  cellOf,
  isUnstable,
  liveTests,
  ORIGINAL,
  rankOf,
  resultOf,
  runsOf,
  testsOfRank,
} from "../case/results.ts";
import { isBroken, passesOf, standingsOf, survives } from "../case/standings.ts";
import type { CaseState } from "../case/state.ts";
import type { Proposal } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import { showInput } from "../source/show-test.ts";

export function isRejected(state: CaseState, proposal: Proposal): boolean {
  if (!survives(state, proposal)) return true;
  // Catching the error is a fix only where the user's own test asks for just that.
  return isBroken(state, proposal) || (proposal.swallows === true && !isVerified(state, proposal));
}

/** It passes all the user's tests, every time, and in a fix they show something that was not so before. */
export function isVerified(state: CaseState, proposal: Proposal): boolean {
  const tampered = state.dossiers.get(proposal.hash)?.tampered ?? [];
  if (tampered.length > 0 || unstableTests(state, proposal).length > 0) return false;
  if (blockedTests(state, proposal).some((test) => rankOf(state, test) === "first")) return false;
  return provenBy(state, proposal).length > 0;
}

/** The user's and the project's tests that speak for it. In a fix, only those that failed before. */
export function provenBy(state: CaseState, proposal: Proposal): Test[] {
  const reported = baselineOf(state)?.basis === "report";
  const passed = passesOf(state, proposal, "first");
  if (isChangeCase(state)) return passed.filter(({ body }) => body.form !== "suite" || reported);
  const own = passed.filter(({ body }) => body.form !== "suite");
  const mended = passesOf(state, proposal, "reproduction", "open").filter(
    ({ body }) => body.form === "project" && reported,
  );
  return [...own, ...mended].filter((test) => !passedBefore(state, test));
}

/** A test that fails only sometimes may pass once on the original, and still be the reproduction. */
function passedBefore(state: CaseState, test: Test): boolean {
  const original = state.proposals.get(ORIGINAL);
  if (!original || resultOf(state, original, test) !== "pass") return false;
  return !testsOfRank(state, "reproduction").some(
    ({ body }) => runsOf(body) > 1 && showInput(body) === showInput(test.body),
  );
}

export function blockedTests(state: CaseState, proposal: Proposal): Test[] {
  return liveTests(state).filter((test) => cellOf(state, proposal, test)?.status === "blocked");
}

export function isSupported(state: CaseState, proposal: Proposal): boolean {
  const passes = passesOf(state, proposal, "first", "reproduction", "upheld", "open");
  return passes.length > 0 || corroborationOf(state, proposal).inputs >= UNSEEN_INPUTS;
}

/** Binding tests whose result changed on a second run. */
export function unstableTests(state: CaseState, proposal: Proposal): Test[] {
  return testsOfRank(state, "first", "reproduction").filter((test) =>
    isUnstable(state, proposal, test),
  );
}

/** How many independent survivors, this one included, never differed from it on unseen inputs, and on how many. */
export function corroborationOf(
  state: CaseState,
  proposal: Proposal,
): { proposals: number; inputs: number } {
  const allies = standingsOf(state)
    .survivors.filter((other) => weightOf(state, [proposal, other]) === 2)
    .map((other) => ({ other, ...compareUnseen(state, proposal, other) }))
    .filter(({ same, different }) => same > 0 && different === 0);
  return {
    proposals: weightOf(state, [proposal, ...allies.map(({ other }) => other)]),
    inputs: Math.max(0, ...allies.map(({ same }) => same)),
  };
}

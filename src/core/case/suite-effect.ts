import type { Proposal } from "../record/debate.ts";
import type { ProjectResult, SuiteEffect } from "../record/evidence.ts";
import { baselineOf } from "./findings.ts";
import type { CaseState } from "./state.ts";

export function effectOf(state: CaseState, { hash }: Proposal): SuiteEffect | undefined {
  return state.evidence.get(hash)?.effect;
}

/** Old tests that its code fails and that it does away with, unless the user has called them out of date. */
export function overruledBy(state: CaseState, proposal: Proposal): ProjectResult[] {
  const overruled = effectOf(state, proposal)?.overruled ?? [];
  return overruled.filter(({ name }) => state.oldTests.get(name) !== "outdated");
}

export function failsHeldTest(state: CaseState, proposal: Proposal): boolean {
  return overruledBy(state, proposal).some(({ name }) => state.oldTests.has(name));
}

/** The project's tests, old or its own, that fail without it and pass with it. */
export function testsTurnedBy(state: CaseState, proposal: Proposal): ProjectResult[] {
  const { mended = [], proving = [] } = effectOf(state, proposal) ?? {};
  return [...mended, ...proving];
}

/** Where the original is the reference, the project's tests that show the change doing something else. */
export function movedTests(
  state: CaseState,
  proposal: Proposal,
): (ProjectResult & { fails: "before" | "after" })[] {
  if (!state.kind.keepsBehaviour) return [];
  const failing = baselineOf(state)?.results.filter(({ status }) => status === "fail") ?? [];
  const failedBefore = new Set(failing.map(({ name }) => name));
  return [
    ...overruledBy(state, proposal)
      .filter(({ name }) => !failedBefore.has(name))
      .map((test) => ({ ...test, fails: "after" as const })),
    ...testsTurnedBy(state, proposal)
      .filter(({ handled = true }) => handled)
      .map((test) => ({ ...test, fails: "before" as const })),
  ];
}

import { mainFileOf } from "../case/findings.ts";
import { ORIGINAL } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import type { CheckResult, ResultOf } from "../record/check.ts";
import type { Fact } from "../record/event.ts";
import type { SuiteRun } from "../record/evidence.ts";
import type { TestBody } from "../record/test.ts";
import { withinOf } from "../source/show-test.ts";
import { addTests, type NewTest, originalProposal } from "../case/additions.ts";

/** Failing tests of a project that get a column each. */
const NAMED_FAILURES = 20;

/** The facts that a check's result brings: itself, and the tests that it found. */
export function eventsFromCheck(
  state: CaseState,
  checkId: string,
  result: CheckResult,
  ms: number,
): Fact[] {
  const finished: Fact = { type: "check.finished", checkId, result, ms };
  switch (result.type) {
    case "baseline":
      return [finished, ...addTests(state, projectTests(state, result.suite))];
    case "search": {
      const tests = result.separating.map((body): NewTest => ({ origin: "search", body }));
      return [finished, ...addTests(state, tests)];
    }
    case "compare": {
      const tests = result.moves
        .filter(
          ({ handled, path, body }) => handled && path === mainFileOf(state) && !withinOf(body),
        )
        .map(({ body }): NewTest => ({ origin: "search", body }));
      return [finished, ...addTests(state, tests)];
    }
    case "reproduce":
      return [finished, ...reproduction(state, result)];
    default:
      return [finished];
  }
}

function projectTests(state: CaseState, { results }: SuiteRun): NewTest[] {
  const count = results.filter(({ status }) => status === "pass").length;
  // In a fix case the reproduction picks out the failures that belong to the bug.
  const toMend = state.kind.followsTask && !state.kind.reproducesBug;
  const failing = results
    .filter(({ status }) => status === "fail" && toMend)
    .slice(0, NAMED_FAILURES);
  const bodies: TestBody[] = failing.map(({ name }) => ({ form: "project", name }));
  bodies.unshift({ form: "suite", count });
  return bodies.map((body) => ({ origin: "project", body }));
}

function reproduction(state: CaseState, { attempts }: ResultOf<"reproduce">): Fact[] {
  const found = attempts.filter(({ reproduces }) => reproduces).slice(0, NAMED_FAILURES);
  if (found.length === 0 || state.proposals.has(ORIGINAL)) return [];
  const tests = found.map(({ body }): NewTest => ({ origin: "reproduction", body }));
  return [{ type: "proposal.made", proposal: originalProposal() }, ...addTests(state, tests)];
}

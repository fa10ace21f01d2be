import { addTests, FIRST_SUITE } from "../case/additions.ts";
import { deadlockOf } from "../case/disputes.ts";
import { whySuiteCannotRun } from "../case/findings.ts";
import { isMeant } from "../case/intent.ts";
import { canRunTests } from "../case/investigation.ts";
import { leaderOf } from "../case/leader.ts";
import { validate } from "../case/orders.ts";
import { distinct, rankingOf, survives } from "../case/ranking.ts";
import { behaviourChangesOf } from "../case/reference.ts";
import { cellOf, failuresOf, liveTests, regressionsOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { movedTests } from "../case/suite-effect.ts";
import type { Proposal } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import { showInput, withinOf } from "../source/show-test.ts";

/** Runs the leader again, fresh, and with it each failure or difference that decides the case. */
export function confirmVerdict(state: CaseState): Fact[] {
  const leader = leaderOf(state);
  if (!canRunTests(state) || !leader) return [];
  if (leader.tests) return confirmTestFile(state, leader);
  const deadlock = deadlockOf(state);

  const rivals = distinct([leader, ...rankingOf(state).ranked]);
  return rivals.slice(0, state.strategy.confirmed).flatMap((proposal) => {
    const deciding = [
      ...failuresOf(state, proposal, "required", "reproduction", "upheld").slice(0, 1),
      ...regressionsOf(state, proposal).slice(0, 1),
      ...(deadlock?.parties.some(({ hash }) => hash === proposal.hash) ? [deadlock.test] : []),
    ];
    const isWhole = proposal === leader && !isDecidedByProbes(state, leader);
    const tests = isWhole ? liveTests(state) : [...new Set(deciding)];
    const due = tests.filter(
      (test) =>
        cellOf(state, proposal, test)?.status !== "fault" &&
        !state.evidence.get(proposal.hash)?.rerun.has(test.id),
    );
    return validate(state, proposal, due, true);
  });
}

/** The difference was repeated when it was found, and no test's result can overturn it. */
function isDecidedByProbes(state: CaseState, change: Proposal): boolean {
  const moves = behaviourChangesOf(state, change);
  const isShown = moves.some(
    ({ body, handled }) => handled && withinOf(body) && !isMeant(state, showInput(body)),
  );
  return isShown && movedTests(state, change).length === 0 && state.objections.length === 0;
}

/** Written tests are tried one by one, and delivered as a file that the project's own command has to pass. */
function confirmTestFile(state: CaseState, leader: Proposal): Fact[] {
  if (!state.opening.project || !survives(state, leader) || whySuiteCannotRun(state)) return [];
  const suite = liveTests(state).find(({ body }) => body.form === "suite");
  if (!suite) return addTests(state, [FIRST_SUITE]);
  return cellOf(state, leader, suite) ? [] : validate(state, leader, [suite], true);
}

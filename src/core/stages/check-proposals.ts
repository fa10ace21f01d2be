import { addTests, FIRST_SUITE } from "../case/additions.ts";
import { baselineOf } from "../case/findings.ts";
import { canRunTests } from "../case/investigation.ts";
import { validate } from "../case/orders.ts";
import { distinct, rankingOf, survives } from "../case/ranking.ts";
import { cellOf, liveTests, ORIGINAL, rankOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { checksOf, isBusy, isCheckOf, isPending, turnsOf } from "../case/work.ts";
import type { Proposal } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import type { Test } from "../record/test.ts";
import { isTestModule } from "../source/test-paths.ts";

/** Checks each proposal once, against all the tests that it has not met. */
export function checkProposals(state: CaseState): Fact[] {
  if (!canRunTests(state) || turnsOf(state, "tests").some(isPending)) return [];
  const underWay = checksOf(state, "validate").filter(isPending);
  const proposals = [...state.proposals.values()].filter(
    (proposal) =>
      !state.withdrawn.has(proposal.id) &&
      !underWay.some((check) => isCheckOf(state, check, proposal)),
  );
  if (!baselineOf(state) && proposals.some(bringsTests)) {
    const suite = addTests(state, [FIRST_SUITE]);
    if (suite.length > 0) return suite;
  }
  return distinct(proposals).flatMap((proposal) => {
    const unmet = liveTests(state)
      .filter((test) => !cellOf(state, proposal, test) && isWorthRunning(state, proposal, test))
      .filter((test) => proposal.id !== ORIGINAL || test.body.form !== "suite");
    return validate(state, proposal, unmet, false);
  });
}

/** Tests that are delivered have to pass, even where the code had none before. */
function bringsTests({ files, tests }: Proposal): boolean {
  return !tests && Object.keys(files).some(isTestModule);
}

/** Among many proposals, one that has fallen behind is spared the tests that cannot bring it back. */
function isWorthRunning(state: CaseState, proposal: Proposal, test: Test): boolean {
  const isNew = !state.evidence.has(proposal.hash);
  if (isNew || proposal.author === "user" || rankOf(state, test) !== "open") return true;
  // Who is behind is not known while work is under way.
  if (isBusy(state)) return false;
  const { contenders, shortlist } = rankingOf(state);
  const isAmong = (some: Proposal[]): boolean => some.some(({ hash }) => hash === proposal.hash);
  if (!isAmong(contenders)) return !state.strategy.samplesManyDrafts || survives(state, proposal);
  return test.origin !== "search" || isAmong(shortlist);
}

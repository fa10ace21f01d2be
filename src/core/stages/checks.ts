import { weightOf } from "../case/agreement.ts";
import { baselineOf, whySuiteCannotRun } from "../case/findings.ts";
import { editsExistingCode } from "../case/reach.ts";
import { cellOf, liveTests, ORIGINAL, rankOf, resultOf } from "../case/results.ts";
import { distinct, failuresOf, regressionsOf, rankingOf, survives } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import type { Proposal } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";
import type { Test, TestBody } from "../record/test.ts";
import { withCalls } from "../source/assertions.ts";
import { isTestModule } from "../source/test-paths.ts";
import { addTests, type NewTest } from "../case/additions.ts";
import { deadlockOf } from "../case/disputes.ts";
import { samplesManyDrafts } from "./drafts.ts";
import { canRunTests } from "./investigate.ts";
import { leaderOf } from "./vote.ts";
import { checksOf, isBusy, isPending, order, turnsOf } from "../case/work.ts";

const SEARCHES = 5;
/** Of a small model's many drafts, only the best few have their failures confirmed. */
const CONFIRMED_DRAFTS = 4;
/** The suite of a project that has no tests until a proposal brings them. */
const FIRST_SUITE: NewTest = { origin: "project", body: { form: "suite", count: 0 } };

/** Checks each proposal once, against all the tests that it has not met. */
export function checkProposals(state: CaseState): Fact[] {
  if (!canRunTests(state) || turnsOf(state, "tests").some(isPending)) return [];
  const underWay = checksOf(state, "validate")
    .filter(isPending)
    .map(({ proposalIds }) => state.proposals.get(proposalIds[0] ?? "")?.hash);
  const proposals = [...state.proposals.values()].filter(
    ({ id, hash }) => !state.withdrawn.has(id) && !underWay.includes(hash),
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
  if (!isAmong(contenders)) return !samplesManyDrafts(state) || survives(state, proposal);
  return test.origin !== "search" || isAmong(shortlist);
}

/** Execution is cheap and tokens are not: mutate the known inputs until the proposals part ways. */
export function searchForDifferences(state: CaseState): Fact[] {
  const searches = checksOf(state, "search");
  if (!canRunTests(state) || searches.length >= SEARCHES + state.answers) return [];
  if (state.opening.project && seedsOf(state).length === 0) return [];

  const { ranked, shortlist } = rankingOf(state);
  const everyAnswer = state.opening.intake.kind === "judge" && searches.length === 0;
  const original = state.proposals.get(ORIGINAL);
  const field = [...(everyAnswer ? ranked : shortlist), ...(original ? [original] : [])];
  if (weightOf(state, field) < 2) return [];

  const proposalIds = distinct(field.toSorted(byRecord(state))).map(({ id }) => id);
  const repeated = searches.at(-1)?.proposalIds.join() === proposalIds.join();
  return repeated ? [] : [order(state, "search", { proposalIds })];
}

export function seedsOf(state: CaseState): TestBody[] {
  const tests = liveTests(state).filter(({ origin }) => origin !== "search");
  return [...tests, ...state.opening.intake.examples.filter(({ meaning }) => meaning !== "wanted")]
    .flatMap(({ body }) => withCalls(body, state.opening.intake.language))
    .filter(({ form }) => form !== "project" && form !== "suite");
}

/** Runs the leader again, fresh, and with it each failure or difference that decides the case. */
export function confirmVerdict(state: CaseState): Fact[] {
  const leader = leaderOf(state);
  if (!canRunTests(state) || !leader) return [];
  if (leader.tests) return confirmTestFile(state, leader);
  const deadlock = deadlockOf(state);

  const rivals = distinct([leader, ...rankingOf(state).ranked]);
  return rivals
    .slice(0, samplesManyDrafts(state) ? CONFIRMED_DRAFTS : undefined)
    .flatMap((proposal) => {
      const deciding = [
        ...failuresOf(state, proposal, "required", "reproduction", "upheld").slice(0, 1),
        ...regressionsOf(state, proposal).slice(0, 1),
        ...(deadlock?.parties.some(({ hash }) => hash === proposal.hash) ? [deadlock.test] : []),
      ];
      const tests = proposal === leader ? liveTests(state) : [...new Set(deciding)];
      const due = tests.filter(
        (test) =>
          cellOf(state, proposal, test)?.status !== "fault" &&
          !state.evidence.get(proposal.hash)?.rerun.has(test.id),
      );
      return validate(state, proposal, due, true);
    });
}

/** Written tests are tried one by one, and delivered as a file that the project's own command has to pass. */
function confirmTestFile(state: CaseState, leader: Proposal): Fact[] {
  if (!state.opening.project || !survives(state, leader) || whySuiteCannotRun(state)) return [];
  const suite = liveTests(state).find(({ body }) => body.form === "suite");
  if (!suite) return addTests(state, [FIRST_SUITE]);
  return cellOf(state, leader, suite) ? [] : validate(state, leader, [suite], true);
}

/** Asks whether the tests that the leader passes run its change at all. */
export function traceLeader(state: CaseState): Fact[] {
  const leader = leaderOf(state);
  if (!canRunTests(state) || !leader || leader.tests || !editsExistingCode(state, leader))
    return [];
  if (!survives(state, leader)) return [];
  const testIds = liveTests(state)
    .filter((test) => resultOf(state, leader, test) === "pass")
    .map(({ id }) => id);
  const latest = checksOf(state, "reach").findLast(
    ({ proposalIds: [id = ""] }) => state.proposals.get(id)?.hash === leader.hash,
  );
  if (latest?.testIds.join() === testIds.join()) return [];
  return [order(state, "reach", { proposalIds: [leader.id], testIds })];
}

function validate(state: CaseState, proposal: Proposal, tests: Test[], fresh: boolean): Fact[] {
  if (tests.length === 0) return [];
  const testIds = tests.map(({ id }) => id);
  return [order(state, "validate", { proposalIds: [proposal.id], testIds, fresh })];
}

function byRecord(state: CaseState): (first: Proposal, second: Proposal) => number {
  const ids = [...state.proposals.keys()];
  return (first, second) => ids.indexOf(first.id) - ids.indexOf(second.id);
}

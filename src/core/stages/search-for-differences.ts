import { weightOf } from "../case/agreement.ts";
import { seedsOf } from "../case/check-spec.ts";
import { canRunTests } from "../case/investigation.ts";
import { order } from "../case/orders.ts";
import { distinct, rankingOf } from "../case/ranking.ts";
import { ORIGINAL } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { checksOf } from "../case/work.ts";
import type { Proposal } from "../record/debate.ts";
import type { Fact } from "../record/event.ts";

const SEARCHES = 5;

/** Execution is cheap and tokens are not: mutate the known inputs until the proposals part ways. */
export function searchForDifferences(state: CaseState): Fact[] {
  const searches = checksOf(state, "search");
  if (!canRunTests(state) || searches.length >= SEARCHES + state.answers) return [];

  const { ranked, shortlist } = rankingOf(state);
  // The user wants to know how each of their own answers differs, even one that is behind.
  const everyAnswer = state.kind.writes === "nothing" && searches.length === 0;
  const original = state.proposals.get(ORIGINAL);
  const field = [...(everyAnswer ? ranked : shortlist), ...(original ? [original] : [])];
  if (weightOf(state, field) < 2) return [];
  // A project's own tests are varied only to tell changes apart.
  const hasRivals = distinct(field).filter((each) => each !== original).length > 1;
  if (state.opening.project && seedsOf(state).length === 0 && !hasRivals) return [];

  const proposalIds = distinct(field.toSorted(byRecord(state))).map(({ id }) => id);
  const repeated = searches.at(-1)?.proposalIds.join() === proposalIds.join();
  return repeated ? [] : [order(state, "search", { proposalIds })];
}

function byRecord(state: CaseState): (first: Proposal, second: Proposal) => number {
  const ids = [...state.proposals.keys()];
  return (first, second) => ids.indexOf(first.id) - ids.indexOf(second.id);
}

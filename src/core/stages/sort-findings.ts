import { findingId, hasIntent } from "../case/intent.ts";
import { ask } from "../case/orders.ts";
import { PRESETS } from "../case/presets.ts";
import { rankingOf } from "../case/ranking.ts";
import { failuresOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { benchOf, turnsOf } from "../case/work.ts";
import { findingsOf } from "../present/review-findings.ts";
import type { Fact } from "../record/event.ts";

const MOST_AT_ONCE = 40;

/** Jurors say of each thing that the runs found whether the change is meant to do it. */
export function sortFindings(state: CaseState): Fact[] {
  const [change] = rankingOf(state).ranked;
  if (!change || failuresOf(state, change, "required").length > 0) return [];
  const asked = new Set(
    turnsOf(state, "sort").flatMap(({ findings = [] }) => findings.map(({ id }) => id)),
  );
  const findings = findingsOf(state, change)
    .filter(({ isRemark }) => isRemark || hasIntent(state))
    .map(({ subject, shown }) => ({ id: findingId(subject), shown }))
    .filter(({ id }) => !asked.has(id))
    .slice(0, MOST_AT_ONCE);
  if (findings.length === 0) return [];
  return benchOf(state)
    .filter(({ style }) => style.judgesWell)
    .slice(0, PRESETS[state.opening.preset].panel)
    .map((seat) => ask(state, seat, "sort", { proposalId: change.id, findings }));
}

import { canRunTests } from "../case/investigation.ts";
import { leaderOf } from "../case/leader.ts";
import { ask } from "../case/orders.ts";
import { rankingOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import { benchOf, jurorsOf, turnsOf } from "../case/work.ts";
import type { Fact } from "../record/event.ts";

/** The architect, or else the author, says how the leader works. */
export function explainWinner(state: CaseState): Fact[] {
  if (!state.kind.explainsWinner) return [];
  const leader = leaderOf(state);
  if (!canRunTests(state) || !leader || rankingOf(state).finalists.length === 0) return [];
  if (turnsOf(state, "explain").some(({ proposalId }) => proposalId === leader.id)) return [];
  const author = benchOf(state).find(({ id }) => id === leader.author);
  const speaker = jurorsOf(state, "architect")[0] ?? author ?? benchOf(state)[0];
  if (!speaker?.style.explainsIn.includes(state.opening.preset)) return [];
  return [ask(state, speaker, "explain", { proposalId: leader.id })];
}

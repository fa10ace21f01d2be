import { whyNothingRuns } from "../case/findings.ts";
import { distinct, rankingOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import type { Fact } from "../record/event.ts";
import { isInvestigated, canRunTests } from "./investigate.ts";
import { leaderOf } from "./vote.ts";
import { ask, askOnce, benchOf, jurorsOf, onlyJudges, turnsOf } from "../case/work.ts";

/** Each reviewer attacks the leader once, even a unanimous one. A user's answer is always cross-examined. */
export function attackLeader(state: CaseState): Fact[] {
  const [leader] = rankingOf(state).finalists;
  if (!canRunTests(state) || !leader) return [];
  const { project } = state.opening;
  const reviewers = jurorsOf(state, "reviewer");
  const standIn = onlyJudges(state) ? jurorsOf(state, "tester") : [];
  const attackers = (reviewers.length > 0 ? reviewers : standIn).filter(
    (seat) => !(seat.small && project),
  );
  return askOnce(state, attackers, "object", { proposalId: leader.id });
}

/** Where nothing can be run, reading is all that is left. */
export function critique(state: CaseState): Fact[] {
  const untested = whyNothingRuns(state) || (canRunTests(state) && !hasEvidence(state));
  if (!isInvestigated(state) || !untested || turnsOf(state, "critique").length > 0) return [];
  const [critic] = benchOf(state);
  if (!critic || distinct(rankingOf(state).ranked).length === 0) return [];
  return [ask(state, critic, "critique")];
}

function hasEvidence({ evidence }: CaseState): boolean {
  return evidence.values().some(({ cells, comparison, assessment }) => {
    const all = [...cells.values(), ...(assessment?.cells ?? [])];
    return Boolean(comparison?.inputs) || all.some((cell) => cell.status !== "blocked");
  });
}

export function explainWinner(state: CaseState): Fact[] {
  const leader = leaderOf(state);
  if (["review", "test"].includes(state.opening.intake.kind)) return [];
  if (!canRunTests(state) || !leader || rankingOf(state).finalists.length === 0) return [];
  if (turnsOf(state, "explain").some(({ proposalId }) => proposalId === leader.id)) return [];
  const author = benchOf(state).find(({ id }) => id === leader.author);
  const speaker = jurorsOf(state, "architect")[0] ?? author ?? benchOf(state)[0];
  // A small model only paraphrases the code, alone and last, which takes a fifth of a quick case.
  if (!speaker || (speaker.small && state.opening.preset === "quick")) return [];
  return [ask(state, speaker, "explain", { proposalId: leader.id })];
}

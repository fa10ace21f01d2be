import type { Score, Standing } from "../api/scoreboard.ts";
import { rankingOf } from "../case/ranking.ts";
import { failuresOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import type { Proposal } from "../record/debate.ts";
import type { CaseEvent } from "../record/event.ts";
import type { Fault } from "../record/fault.ts";

const SMALL_SAMPLE = 10;
const Z = 1.96;
const OWN_FAILURES = ["agent_stalled", "agent_crashed", "agent_changed_nothing", "budget_spent"];

export interface CaseScores {
  language: string;
  scores: Score[];
}

/** What each model did in a closed case. A mistrial or an answer in words is no contest. */
export function scoresOf(state: CaseState, events: CaseEvent[]): CaseScores {
  const { language, asks } = state.opening.intake;
  const models = modelsByTurn(state, events);
  const authorOf = ({ turnId = "" }: Proposal): string | undefined => models.get(turnId);
  const outcome = state.verdict?.outcome;
  const isContest = asks === "code" && outcome !== undefined && outcome !== "mistrial";
  const isWon = outcome === "verified" || outcome === "supported";
  const winners = new Set(isContest && isWon ? rankingOf(state).finalists.map(authorOf) : []);

  const scores = [...new Set(models.values())].map((model): Score => {
    const turns = [...state.turns.values()].filter(({ id }) => models.get(id) === model);
    const replies = turns.flatMap(({ reply }) => reply ?? []);
    const failures = events.flatMap((event) =>
      event.type === "turn.failed" && models.get(event.turnId) === model ? event : [],
    );
    const own = [...state.proposals.values()].filter(
      (each) => isContest && authorOf(each) === model,
    );
    const hasFailed = (proposal: Proposal): boolean =>
      failuresOf(state, proposal, "required", "reproduction", "upheld").length > 0;
    return {
      model,
      cases: Number(own.length > 0 || (isContest && turns.some(isAttempt))),
      wins: winners.has(model) ? 1 / winners.size : 0,
      proposals: own.length,
      failed: own.filter(hasFailed).length,
      tokens: sum(replies.map(({ usage }) => usage.inputTokens + usage.outputTokens)),
      ms: Math.round(sum([...replies, ...failures].map(({ ms }) => ms))),
    };
  });
  return { language, scores };
}

/** A model that could not be reached or signed in to has not tried, and so has not lost. */
function isAttempt({ name, fault }: { name: string; fault?: Fault }): boolean {
  return name === "propose" && (!fault || OWN_FAILURES.includes(fault.code));
}

/** For each turn that ended. A case that is resumed may seat other models. */
function modelsByTurn(state: CaseState, events: CaseEvent[]): Map<string, string> {
  const models = new Map<string, string>();
  let { seats } = state.opening;
  for (const event of events) {
    if (event.type === "case.resumed") seats = event.seats;
    if (event.type !== "turn.finished" && event.type !== "turn.failed") continue;
    const seat = seats.find(({ id }) => id === state.turns.get(event.turnId)?.seat);
    if (seat) models.set(event.turnId, seat.model);
  }
  return models;
}

/** Ranked by the low end of the interval, so that one lucky case does not lead. */
export function standingsOf(totals: Score[]): Standing[] {
  return totals
    .map((score) => ({
      ...score,
      interval: wilson(score),
      isSmallSample: score.cases < SMALL_SAMPLE,
    }))
    .sort((a, b) => b.interval[0] - a.interval[0] || b.cases - a.cases);
}

function wilson({ wins, cases }: Score): [number, number] {
  if (cases === 0) return [0, 1];
  const middle = (wins + Z ** 2 / 2) / (cases + Z ** 2);
  const half = (Z * Math.sqrt((wins * (cases - wins)) / cases + Z ** 2 / 4)) / (cases + Z ** 2);
  return [wins === 0 ? 0 : middle - half, Math.min(1, middle + half)];
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

import type { CaseState } from "./state.ts";
import { counted } from "../present/text.ts";
import type { Fact } from "../record/event.ts";

/** Drops the turns that the budget does not cover. Every model call passes through here. */
export function withinBudget(state: CaseState, facts: Fact[]): Fact[] {
  let underWay = [...state.turns.values()].filter((turn) => turn.progress === "pending").length;
  return facts.filter((fact) => fact.type !== "turn.requested" || !exhausted(state, underWay++));
}

/** The part of the budget that is used up, in words, counting turns under way at the average cost. */
export function exhausted({ budget, usage, spentMs }: CaseState, underWay = 0): string | undefined {
  const tokens = usage.inputTokens + usage.outputTokens;
  const expected = (underWay * tokens) / Math.max(1, usage.modelCalls);
  if (usage.modelCalls + underWay >= budget.calls) return counted(budget.calls, "model call");
  if (tokens + expected >= budget.tokens) return counted(budget.tokens, "token");
  if (spentMs >= budget.seconds * 1000) return counted(Math.round(budget.seconds), "second");
  return undefined;
}

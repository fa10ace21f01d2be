import type { Proposal } from "../record/debate.ts";
import type { CaseState } from "./state.ts";

/** A coding agent works in a copy of the code with tools of its own, where a model only answers. */
export function isAgent(model: string): boolean {
  return model.startsWith("agent:");
}

/** The model in its author's seat. Empty for what the user brought. */
export function modelOf({ seats }: CaseState, { author }: Proposal): string {
  return seats.find(({ id }) => id === author)?.model ?? "";
}

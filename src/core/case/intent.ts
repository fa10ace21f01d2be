import { hashText } from "../hash.ts";
import { ballotsIn, favourite, sharesOf } from "./poll.ts";
import type { CaseState } from "./state.ts";

/** `split` is a jury that could not agree. Undefined is where nobody has said. */
export type Sorting = "meant" | "unmeant" | "split";

/** The user has said what a change under review is for, or at least has said something. */
export function hasIntent({ kind, opening }: CaseState): boolean {
  return kind.judges === "change" && opening.intake.task !== kind.defaultTask;
}

/** `subject` is an input's source, a test's name or a remark. */
export function findingId(subject: string): string {
  return `finding-${hashText(subject).slice(0, 12)}`;
}

export function sortingOf(state: CaseState, subject: string): Sorting | undefined {
  if (state.kind.judges !== "change") return undefined;
  const id = findingId(subject);
  const answer = state.meant.get(id);
  if (answer !== undefined) return answer ? "meant" : "unmeant";
  const ballots = ballotsIn(state, id);
  const cast = ballots.filter(({ choice }) => choice !== null);
  if (cast.length === 0) return undefined;
  const [choice, share = 0] = favourite(sharesOf(ballots, ["meant", "unmeant"])) ?? [];
  if (share < state.strategy.majority || cast.length * 2 <= ballots.length) return "split";
  return choice === "meant" ? "meant" : "unmeant";
}

export function isMeant(state: CaseState, subject: string): boolean {
  return sortingOf(state, subject) === "meant";
}

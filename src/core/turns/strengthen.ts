import { mainFileOf } from "../case/findings.ts";
import type { CaseState } from "../case/state.ts";
import { reportOn } from "../case/suites.ts";
import { proposalOf } from "../case/work.ts";
import { inlineCode } from "../present/text.ts";
import { showProposal } from "../prompt/exhibits.ts";
import type { Proposal, Seat } from "../record/debate.ts";
import type { TurnType } from "./turn-type.ts";
import { suite } from "./suite.ts";

/** A suite's author sees what its tests let through, and adds to them. */
export const strengthen: TurnType = {
  ...suite,
  variables: (state, seat, turn) => showGaps(state, seat, proposalOf(state, turn)),
};

function showGaps(state: CaseState, seat: Seat, proposal: Proposal): Record<string, string> {
  const { faults, uncovered } = reportOn(state, proposal);
  const source = (state.files[mainFileOf(state)] ?? "").split("\n");
  const missed = faults.filter(({ caught }) => !caught).slice(0, 12);
  const textOf = (lines: number[]): string =>
    [...new Set(lines)]
      .flatMap((line) => source[line - 1]?.trim() || [])
      .slice(0, 12)
      .join("\n");
  return {
    proposal: showProposal(state, seat, proposal),
    missed: missed
      .map(({ before, after }) => `- ${inlineCode(before)} becomes ${inlineCode(after)}`)
      .join("\n"),
    uncovered: textOf(uncovered),
    weakLines: textOf([...uncovered, ...missed.map(({ line }) => line)].slice(0, 4)),
  };
}

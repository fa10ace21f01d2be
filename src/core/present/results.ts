import { cellOf, resultOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { effectOf } from "../case/suite-effect.ts";
import type { Proposal } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import { showInput } from "../source/show-test.ts";
import { clipped, inlineCode, showCell } from "./text.ts";

export function showResult(state: CaseState, proposal: Proposal, test: Test): string {
  const cell = cellOf(state, proposal, test);
  if (!cell) return "was not run";
  const { form } = test.body;
  if (form === "call" || form === "program") return showCell(cell);
  if (resultOf(state, proposal, test) === "pass") return "passes";
  const broken = form === "suite" ? (effectOf(state, proposal)?.broken ?? []) : [];
  if (broken.length > 0) {
    const rest = broken.length > 1 ? ` and ${broken.length - 1} more` : "";
    const result = state.evidence
      .get(proposal.hash)
      ?.suite?.results.find(({ name }) => name === broken[0]);
    return `${result?.status === "fail" ? "fails" : "no longer runs"} ${broken[0]}${rest}`;
  }
  const { exception, output } = cell.behaviour;
  return form === "script" || exception || !output
    ? showCell(cell)
    : `reports ${clipped(output, 300)}`;
}

export function resultSentence(state: CaseState, proposal: Proposal, test: Test): string {
  const result = inlineCode(showResult(state, proposal, test));
  return `On ${inlineCode(showInput(test.body))}, ${proposal.id} ${result}.`;
}

/** Sets the value in "returns 4" as code, since it came from a program. */
export function phrase(shown: string): string {
  const parts = shown.split(/ and (?=leaves its arguments as |prints "|writes )/).map((part) => {
    const [, verb, value] =
      /^(returns|raises|prints|reports|fails|no longer runs|writes|leaves its arguments as) (.+)$/s.exec(
        part,
      ) ?? [];
    if (verb && value) return `${verb} ${inlineCode(value)}`;
    return /^[a-z ]+$/.test(part) ? part : inlineCode(part);
  });
  return parts.join(" and ");
}

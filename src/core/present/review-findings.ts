import { behaviourChangesOf } from "../case/reference.ts";
import { type CheckedRemark, remarksOn } from "../case/remarks.ts";
import { originalCell, regresses } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { movedTests } from "../case/suite-effect.ts";
import type { Proposal } from "../record/debate.ts";
import { showInput } from "../source/show-test.ts";
import { movedTestSentence } from "./passages.ts";
import { showCell, showResult, showWanted } from "./results.ts";
import { clipped, inlineCode } from "./text.ts";

/** One thing that a review's runs found. `subject` is what `sortingOf` takes. */
export interface ReviewFinding {
  subject: string;
  shown: string;
  isRemark: boolean;
}

export function findingsOf(state: CaseState, change: Proposal): ReviewFinding[] {
  const moves = behaviourChangesOf(state, change)
    .filter(({ handled }) => handled)
    .map(({ body, before, after }) => ({
      subject: showInput(body),
      shown: `${inlineCode(showInput(body) || "no input")} ${showCell(after, inlineCode)}. Before the change it ${showCell(before, inlineCode)}.`,
    }));
  const tests = movedTests(state, change).map((test) => {
    const failure = test.message ? ` It fails with ${inlineCode(clipped(test.message, 300))}.` : "";
    return { subject: test.name, shown: movedTestSentence(test) + failure };
  });
  const remarks = remarksOn(state, change)
    .filter(({ isFinding }) => isFinding)
    .map((remark) => ({
      subject: remark.claim,
      shown: `A reviewer remarks: ${remark.claim} ${runShowing(state, change, remark)}`,
      isRemark: true,
    }));
  return [...[...moves, ...tests].map((each) => ({ ...each, isRemark: false })), ...remarks];
}

/** A sentence on the run that shows a remark. */
export function runShowing(
  state: CaseState,
  change: Proposal,
  { shownBy }: CheckedRemark,
): string | undefined {
  if (!shownBy) return undefined;
  const run = `${shownBy.id} ${inlineCode(showInput(shownBy.body))} ${showResult(state, change, shownBy, inlineCode)}`;
  const before = originalCell(state, shownBy);
  if (before && regresses(state, change, shownBy)) {
    return `${run}, where the original ${before.status === "pass" ? "passes" : showCell(before, inlineCode)}.`;
  }
  const wanted =
    shownBy.body.form === "script" ? undefined : showWanted(state, shownBy, inlineCode);
  return `${run}${wanted ? `, where the reviewer expects that it ${wanted}` : ""}.`;
}

import { attemptBehind } from "../case/guesses.ts";
import { keepsBehaviour } from "../case/reference.ts";
import { cellOf, failuresOf, rulingOf, testsOfRank } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { failsHeldTest } from "../case/suite-effect.ts";
import { showCell } from "../present/results.ts";
import { inlineCode } from "../present/text.ts";
import { nameOf } from "../present/wording.ts";
import type { Proposal } from "../record/debate.ts";
import type { Fault } from "../record/fault.ts";
import type { Test } from "../record/test.ts";
import { showTest } from "../source/show-test.ts";

/** Why it may be no fault of a proposal's that it mends no reproduction, when nothing else is against it. */
export function doubtedReproduction(
  state: CaseState,
  proposal: Proposal,
): Pick<Fault, "message" | "remedy"> | undefined {
  if (
    failsHeldTest(state, proposal) ||
    failuresOf(state, proposal, "required").length > 0 ||
    !keepsBehaviour(state, proposal)
  )
    return undefined;
  const failed = failuresOf(state, proposal, "reproduction");
  const doubts = failed.map((test) => doubtOn(state, proposal, test));
  const [test] = failed;
  const cell = test && cellOf(state, proposal, test);
  if (
    !cell ||
    failed.length < testsOfRank(state, "reproduction").length ||
    doubts.includes(undefined)
  )
    return undefined;
  const source = inlineCode(showTest(test.body, state.opening.intake.language));
  return {
    message: `${nameOf(proposal)} fails the reproduction ${source}, where it ${showCell(cell, inlineCode)}. That may be a broken set-up, and no fault of the fix. ${doubts[0]}`,
    remedy:
      "Give a call that fails, what it should give and any file that it needs, and the jury can check the fix.",
  };
}

function doubtOn(state: CaseState, proposal: Proposal, test: Test): string | undefined {
  const attempt = attemptBehind(state, test);
  const cell = cellOf(state, proposal, test);
  if (!attempt || !cell || rulingOf(state, test)?.standing === "upheld") return undefined;
  if (cell.status === "wrong") return attempt.doubts?.expectation;
  return cell.key === attempt.cell.key ? attempt.doubts?.failure : undefined;
}

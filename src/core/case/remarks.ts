import { changedPaths } from "../patch/change.ts";
import type { Objection, Proposal } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import { hasIntent, sortingOf } from "./intent.ts";
import { asserts, cellOf, isUnstable, originalCell, rankOf, regresses } from "./results.ts";
import type { CaseState } from "./state.ts";

/** What a reviewer says of a change, with the test that shows it, if one does. */
export interface CheckedRemark extends Objection {
  shownBy?: Test;
  /** The run shows something that no difference from the original does, and that may be the change's fault. */
  isFinding: boolean;
}

export function remarksOn(state: CaseState, change: Proposal): CheckedRemark[] {
  if (state.kind.judges !== "change" || !state.strategy.trustsAssertions) return [];
  return state.objections
    .filter(({ claim, proposalId }) => claim !== "" && proposalId === change.id)
    .map((objection) => {
      const tests = objection.testIds
        .flatMap((id) => state.tests.get(id) ?? [])
        .filter((test) => rankOf(state, test) !== "struck" && !isUnstable(state, change, test));
      const moved = tests.find((test) => regresses(state, change, test));
      const failed = tests.find((test) => fails(state, change, test));
      const [before, after] = failed
        ? [originalCell(state, failed), cellOf(state, change, failed)]
        : [];
      const wasSo = before?.status === after?.status && before?.key === after?.key;
      const isFinding = !moved && failed !== undefined && (hasIntent(state) || !wasSo);
      return { ...objection, shownBy: moved ?? failed, isFinding };
    });
}

/** The jury takes what the run shows for a fault. */
export function upheldRemarks(state: CaseState, change: Proposal): CheckedRemark[] {
  return remarksOn(state, change).filter(
    ({ isFinding, claim }) => isFinding && sortingOf(state, claim) === "unmeant",
  );
}

/** A test that breaks in its own code shows nothing about the change. */
function fails(state: CaseState, change: Proposal, test: Test): boolean {
  const cell = cellOf(state, change, test);
  if (cell?.status === "wrong") return asserts(test.body);
  const frames = cell?.behaviour.exception?.frames ?? [];
  return cell?.status === "crash" && frames.some(({ path }) => changedPaths(change).includes(path));
}

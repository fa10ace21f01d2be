import { changedPaths } from "../patch/change.ts";
import type { Proposal } from "../record/debate.ts";
import { type ChangedCode, changedCode, heartOf, isReached } from "../source/changed-code.ts";
import { remembered } from "./remembered.ts";
import { testsOfRank } from "./results.ts";
import type { CaseState } from "./state.ts";

/** How much of a proposal's changed code the runs in its favour went through. */
export interface Reached {
  changed: ChangedCode[];
  /** Whose runs reached it. With no changed code, there was nothing to reach. */
  by: "own" | "jurors" | null;
  /** Null where it is not known which parts ran. */
  unreached: ChangedCode[] | null;
}

function hasExistingCode({ kind, opening: { intake, project } }: CaseState): boolean {
  if (project) return true;
  // A pasted bug is mended only when its reproduction changes, which shows reach by itself.
  return Object.keys(intake.files).length > 0 && !kind.reproducesBug;
}

/** It is the user's own code as it stands, offered as meeting their examples, and is judged whole. */
function isOwnCode(state: CaseState, proposal: Proposal): boolean {
  const { kind, opening } = state;
  if (kind.keepsBehaviour || (opening.project && !kind.mayNeedNoCode)) return false;
  return changedPaths(proposal).every(
    (path) => (proposal.files[path] ?? null) === state.files[path],
  );
}

/** It changes code that was there before, so a test can pass without ever meeting it. */
export function editsExistingCode(state: CaseState, proposal: Proposal): boolean {
  return hasExistingCode(state) && !isOwnCode(state, proposal);
}

export const reachOf = remembered((state: CaseState, proposal: Proposal): Reached => {
  const changed = changedCode(isOwnCode(state, proposal) ? {} : state.files, proposal);
  const { reach, comparison, coverage: ofTests = [] } = state.evidence.get(proposal.hash) ?? {};
  if (!editsExistingCode(state, proposal)) {
    if (ofTests.length === 0) return { changed, by: "own", unreached: null };
    const unreached = changed.filter((code) => !isReached(code, ofTests));
    const isMissed = heartOf(changed).every((code) => unreached.includes(code));
    const isShown = !isMissed || changed.length === 0 || state.kind.reproducesBug;
    return { changed, by: isShown ? "own" : null, unreached };
  }
  const coverage = [...(reach?.coverage ?? []), ...(comparison?.coverage ?? [])];
  const unreached = changed.filter((code) => !isReached(code, coverage));
  const by = changed.length === 0 ? "own" : (reach?.by ?? (comparison?.inputs ? "jurors" : null));
  const isUnmeasured = reach?.isPartial || (by !== null && unreached.length === changed.length);
  return { changed, by, unreached: isUnmeasured && unreached.length > 0 ? null : unreached };
});

/** Breaking nothing is not solving. A change that is judged alone is asked only whether it breaks anything. */
export function mustSolve(state: CaseState, proposal: Proposal): boolean {
  const { intake, project } = state.opening;
  if (state.kind.reproducesBug) return true;
  if (!hasExistingCode(state) || state.kind.keepsBehaviour) return false;
  if (state.kind.writes === "nothing") return intake.candidates.length > 1;
  if (isOwnCode(state, proposal)) return false;
  // The user's own examples say what pasted code is for, whether or not it met them already.
  return project !== undefined || testsOfRank(state, "required").length === 0;
}

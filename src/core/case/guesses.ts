import type { Attempt } from "../record/reproduction.ts";
import type { Test } from "../record/test.ts";
import { findTest } from "./additions.ts";
import { attemptsOf } from "./findings.ts";
import { rulingOf, testsOfRank } from "./results.ts";
import type { CaseState } from "./state.ts";

/** The attempt that a reproduction was taken from. */
export function attemptBehind(state: CaseState, test: Test): Attempt | undefined {
  return attemptsOf(state).find(
    ({ reproduces, body }) => reproduces && findTest(state, body)?.id === test.id,
  );
}

/** The reproductions that fail only for what one juror expects, which neither the report nor a ruling confirms. */
export function guessedReproductions(state: CaseState): Test[] {
  return testsOfRank(state, "reproduction").filter((test) => {
    const attempt = attemptBehind(state, test);
    const isGuess = attempt?.cell.status === "wrong" && attempt.doubts?.expectation !== undefined;
    return isGuess && rulingOf(state, test)?.standing !== "upheld";
  });
}

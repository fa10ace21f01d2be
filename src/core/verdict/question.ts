import { rankOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { listed } from "../case/wording.ts";
import { choicesOn, deadlockOf } from "../procedure/disputes.ts";
import { needsLeaveToInstall } from "../procedure/investigate.ts";
import type { Test } from "../record/test.ts";
import type { Choice, Question } from "../record/verdict.ts";
import { showInput } from "../source/show-test.ts";

/** What a hung jury asks the user. */
export function questionOf(state: CaseState): Question | undefined {
  if (needsLeaveToInstall(state)) {
    return {
      text: `Running the code takes ${listed(state.opening.intake.packages)}. May the jury install that in the sandbox? The install is the only step with a network.`,
      choices: [
        plain("Install and run the code", "install"),
        plain("Go on without running it", "decline"),
      ],
    };
  }
  const deadlock = deadlockOf(state);
  if (!deadlock) return undefined;
  const { test } = deadlock;
  const rest =
    test.body.form === "script"
      ? [plain("need not pass it", "either")]
      : [plain("either", "either"), plain("neither", "neither")];
  return {
    text: wordQuestion(state, test),
    testId: test.id,
    input: showInput(test.body),
    choices: [...choicesOn(state, deadlock), ...rest],
  };
}

function wordQuestion(state: CaseState, test: Test): string {
  if (rankOf(state, test) === "first") {
    return "Every proposal gives the same result here, and it is not the one in your example. Which is right?";
  }
  if (test.body.form === "script") return "Must the code pass this test?";
  return "What should the code do with this input?";
}

function plain(label: string, means: Choice["means"]): Choice {
  return { label, means, proposalIds: [] };
}

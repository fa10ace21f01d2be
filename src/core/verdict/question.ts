import { rankOf } from "../case/results.ts";
import { survives } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import { overruledBy } from "../case/suite-effect.ts";
import { listed } from "../present/text.ts";
import { choicesOn, deadlockOf } from "../case/disputes.ts";
import { isMeant } from "../case/intent.ts";
import { needsLeaveToInstall } from "../case/investigation.ts";
import { leaderOf } from "../case/leader.ts";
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
  if (!deadlock) return questionOnOldTests(state);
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

/** An old test that contradicts the request is the user's to give up, and nobody else's. */
export function questionOnOldTests(state: CaseState): Question | undefined {
  const leader = leaderOf(state);
  if (!leader || !survives(state, leader)) return undefined;
  const oldTests = overruledBy(state, leader)
    .map(({ name }) => name)
    .filter((name) => !isMeant(state, name));
  if (oldTests.length === 0) return undefined;
  const one = oldTests.length === 1;
  return {
    text: one
      ? "The change rewrites, skips or removes this test, and its code fails the test as it was. Does the old test still hold?"
      : "The change rewrites, skips or removes these tests, and its code fails them as they were. Do the old tests still hold?",
    input: oldTests.join("\n"),
    oldTests,
    choices: [
      plain(
        one ? "Yes, the code must pass it as it was" : "Yes, the code must pass them as they were",
        "holds",
      ),
      plain(one ? "No, it is out of date" : "No, they are out of date", "outdated"),
    ],
  };
}

function wordQuestion(state: CaseState, test: Test): string {
  if (rankOf(state, test) === "required") {
    return "Every proposal gives the same result here, and it is not the one in your example. Which is right?";
  }
  if (test.body.form === "script") return "Must the code pass this test?";
  return "What should the code do with this input?";
}

function plain(label: string, means: Choice["means"]): Choice {
  return { label, means, proposalIds: [] };
}

import type { Action } from "../api/cases.ts";
import { mainFileOf } from "../case/findings.ts";
import { cellOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { readExamples } from "../read/message/examples.ts";
import { partOf } from "../patch/change.ts";
import type { Fact } from "../record/event.ts";
import type { Ruling, Test } from "../record/test.ts";
import type { Choice } from "../record/verdict.ts";
import { Refusal } from "../refusal.ts";
import { readProposal } from "../read/replies/proposal.ts";
import { unmasking } from "../secrets/later.ts";
import { addTests, type NewTest, newProposal } from "../case/additions.ts";
import { targetOf } from "../case/target.ts";

/** The facts that a user's action brings. */
export function eventsFromAction(state: CaseState, action: Action): Fact[] {
  switch (action.type) {
    case "speak":
      return [{ type: "user.spoke", text: action.text }];
    case "unmask":
      return [unmasking(state, action.secret)];
    case "add-test":
      return userTests(state, action.source);
    case "strike-test":
      return [strike(testNamed(state, action.testId), "You struck this test.")];
    case "correct-test": {
      const struck = strike(testNamed(state, action.testId), "You corrected this test.");
      return [struck, ...userTests(state, action.source)];
    }
    case "propose": {
      if (state.kind.writes === "tests") {
        const message =
          "This case writes tests, not code. Add a test, or file the code as a new case.";
        throw new Refusal("wrong_kind", message, 409);
      }
      const code = readProposal({ text: action.code, cut: false }, targetOf(state));
      if ("unreadable" in code) {
        throw new Refusal(
          "unreadable_code",
          code.correctable
            ? code.unreadable
            : `${code.unreadable} Paste the whole function or file.`,
        );
      }
      const proposal = newProposal(state, { author: "user", ...partOf(code) });
      return [{ type: "proposal.made", proposal }];
    }
  }
}

/** The facts that the answer to a hung jury's question brings. */
export function eventsFromAnswer(state: CaseState, index: number): Fact[] {
  const question = state.status === "waiting" ? state.verdict?.question : undefined;
  if (!question) {
    throw new Refusal(
      "no_question",
      "This case has no open question. Only a hung jury asks one.",
      409,
    );
  }
  const choice = question.choices[index];
  if (!choice) {
    const last = question.choices.length - 1;
    throw new Refusal(
      "bad_choice",
      `There is no choice ${index}. Send a number from 0 to ${last}.`,
    );
  }
  const answered: Fact = { type: "question.answered", choice: index };
  const test = state.tests.get(question.testId ?? "");
  if (!test) return [answered];
  const ruling = rulingFrom(state, test, choice, question.choices);
  return [answered, { type: "test.ruled", ruling: { testId: test.id, by: "user", ...ruling } }];
}

function rulingFrom(
  state: CaseState,
  test: Test,
  { means, key, label }: Choice,
  choices: Choice[],
): Omit<Ruling, "testId" | "by"> {
  if (means === "either") return { standing: "struck", reason: "You accept either result." };
  if (means === "neither") {
    const shown = choices.flatMap(({ proposalIds }) => proposalIds);
    const unwanted = [...state.proposals.values()]
      .filter(({ id }) => shown.includes(id))
      .flatMap((proposal) => cellOf(state, proposal, test)?.key ?? []);
    return { standing: "upheld", unwanted, reason: "You accept none of these results." };
  }
  const wanted = key === undefined ? undefined : { key, shown: label };
  return { standing: "upheld", wanted, reason: `You said that it ${label}.` };
}

function userTests(state: CaseState, source: string): Fact[] {
  const { language, task } = state.opening.intake;
  const versions = [state, ...state.proposals.values()].map(
    ({ files }) => files[mainFileOf(state)],
  );
  const code = versions.filter((text) => text !== undefined);
  const tests = readExamples(source, { language, entry: state.entry, code, words: task })
    .filter(({ meaning }) => meaning === "wanted")
    .map(({ body, prose }): NewTest => ({ origin: "user", body, prose }));
  if (tests.length === 0) {
    const example = `${state.entry.name ?? "f"}(2) gives 4`;
    const remedy = `Write an assertion, or words such as "${example}".`;
    throw new Refusal("unreadable_test", `No test could be read from that. ${remedy}`);
  }
  const added = addTests(state, tests);
  if (added.length === 0) {
    throw new Refusal(
      "duplicate_test",
      "That is one of your tests already. Change it or leave it.",
      409,
    );
  }
  return added;
}

function testNamed(state: CaseState, testId: string): Test {
  const test = state.tests.get(testId);
  if (test) return test;
  throw new Refusal("unknown_test", "This case has no such test. Use an id from its record.", 404);
}

function strike(test: Test, reason: string): Fact {
  return {
    type: "test.ruled",
    ruling: { testId: test.id, standing: "struck", by: "user", reason },
  };
}

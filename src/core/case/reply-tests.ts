import { callsNamedIn } from "../read/replies/named-calls.ts";
import { readTests } from "../read/replies/tests.ts";
import type { Reply } from "../record/debate.ts";
import type { TestBody } from "../record/test.ts";
import { withCalls } from "../source/assertions.ts";
import { showInput } from "../source/show-test.ts";
import { bareInput, testsOfRank } from "./results.ts";
import type { CaseState } from "./state.ts";
import { targetOf } from "./target.ts";

const TESTS_A_TURN = 15;

const TESTS_A_SUITE = 30;

/** The tests in a reply, without those on an input for which the user has given the result. */
export function testsIn(state: CaseState, reply: Reply): { tests: TestBody[]; prose: string } {
  const { tests, prose } = readTests(reply, targetOf(state));
  const { language } = state.opening.intake;
  const settled = new Set(
    testsOfRank(state, "required")
      .flatMap(({ body }) => withCalls(body, language))
      .map(showInput),
  );
  // A bare `assert f(x)` is read as the call `bool(f(x))`.
  const inputOf = (body: TestBody): string =>
    showInput(body).replace(/^(?:bool|Boolean)\((.*)\)$/, "$1");
  const fresh = tests.filter((body) => !settled.has(inputOf(body)));
  // Where the original is the reference, what a juror expects of an input counts for nothing.
  const kept = state.kind.keepsBehaviour ? fresh.map((body) => bareInput(body) ?? body) : fresh;
  const room = state.kind.writes === "tests" ? TESTS_A_SUITE : TESTS_A_TURN;
  return { tests: kept.slice(0, room), prose };
}

export const NO_NEW_TEST = { unreadable: "The reply holds no new test that can be run." };

/** An input that a juror names is run, even where the juror wrote no test for it. */
export function inputsNamed(state: CaseState, prose: string, given: TestBody[] = []): TestBody[] {
  const tested = [...given, ...[...state.tests.values()].map(({ body }) => body)].map(showInput);
  const calls = callsNamedIn(prose, state.entry.name, state.opening.intake.language);
  return calls.filter((body) => !tested.includes(showInput(body)));
}

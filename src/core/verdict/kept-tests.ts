import { attemptsOf } from "../case/findings.ts";
import {
  asserts,
  bareInput,
  cellOf,
  rankOf,
  resultOf,
  rulingOf,
  testsOfRank,
  wantedCell,
} from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { testSource } from "../case/suite-files.ts";
import { findTest, type NewTest } from "../case/additions.ts";
import type { Proposal } from "../record/debate.ts";
import type { Cell } from "../record/evidence.ts";
import type { Test, TestBody } from "../record/test.ts";
import type { Verdict } from "../record/verdict.ts";
import { DERIVED } from "../secrets/wording.ts";
import { parses } from "../source/definitions.ts";

/** The reproduction, as a test file to keep. A project's own failing test needs none. */
export function regressionOf(state: CaseState, fix: Proposal): Verdict["regression"] {
  const reproductions = attemptsOf(state)
    .filter(({ reproduces }) => reproduces)
    .flatMap(({ body }) => findTest(state, body) ?? [])
    .filter((test) => rankOf(state, test) !== "struck" && test.body.form !== "project")
    .filter((test) => resultOf(state, fix, test) === "pass");
  if (reproductions.length === 0) return undefined;

  // A bare input would pass whatever it returned, so it is held to what the fix returns.
  const tests = [...new Set(reproductions)].map((test) => {
    const cell = cellOf(state, fix, test);
    return (cell && !asserts(test.body) && expecting(state, test.body, cell)) || test.body;
  });
  return { tests, source: testSource(state, tests, { changes: fix.files }) };
}

/** The tests that a follow-up takes over. The user's still bind; the jury's are open to dispute again. */
export function testsToKeep(state: CaseState): NewTest[] {
  return testsOfRank(state, "required", "reproduction", "upheld").flatMap((test) => {
    const body = settledBody(state, test);
    if (!body || body.form === "suite" || body.form === "project") return [];
    return [
      { origin: rankOf(state, test) === "required" ? "user" : "juror", prose: test.prose, body },
    ];
  });
}

/** The test with its ruling written into it, where source can say what the ruling does. */
function settledBody(state: CaseState, test: Test): TestBody | undefined {
  const { wanted, unwanted } = rulingOf(state, test) ?? {};
  if (unwanted) return undefined;
  if (!wanted) return test.body;
  const cell = wantedCell(state, test);
  return cell && expecting(state, test.body, cell);
}

function expecting(
  state: CaseState,
  body: TestBody,
  { behaviour, key }: Cell,
): TestBody | undefined {
  // What varies with the seed has no one right value.
  if (key === null || JSON.stringify(behaviour).includes(DERIVED)) return undefined;
  const input = bareInput(body);
  if (input?.form === "program") return { ...input, prints: behaviour.output };
  if (input?.form !== "call") return undefined;
  if (behaviour.exception) return { ...input, raises: behaviour.exception.type };
  const { value } = behaviour;
  const literal =
    value !== undefined &&
    !value.includes("…") &&
    parses(state.opening.intake.language, `(${value})`);
  return literal ? { ...input, expected: value } : undefined;
}

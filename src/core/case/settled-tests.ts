import type { Cell } from "../record/evidence.ts";
import type { Test, TestBody } from "../record/test.ts";
import { DERIVED } from "../secrets/wording.ts";
import { parses } from "../source/definitions.ts";
import { bareInput, rulingOf, wantedCell } from "./results.ts";
import type { CaseState } from "./state.ts";

/** The test with its ruling written into it, where source can say what the ruling does. */
export function settledBody(state: CaseState, test: Test): TestBody | undefined {
  const { wanted, unwanted } = rulingOf(state, test) ?? {};
  if (unwanted) return undefined;
  if (!wanted) return test.body;
  const cell = wantedCell(state, test);
  return cell && expecting(state, test.body, cell);
}

export function expecting(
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
  // A probe's value is compared as it is shown.
  if (input.within) return { ...input, expected: value };
  const literal =
    value !== undefined &&
    !value.includes("…") &&
    parses(state.opening.intake.language, `(${value})`);
  return literal ? { ...input, expected: value } : undefined;
}

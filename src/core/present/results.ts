import { asserts, cellOf, resultOf, rulingOf, wantedCell } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import type { Proposal } from "../record/debate.ts";
import type { Cell, Evidence } from "../record/evidence.ts";
import type { Test, TestBody } from "../record/test.ts";
import { clipped } from "./text.ts";

/** How text from a program is set in a sentence: as it is, or with `inlineCode`. */
type Quote = (text: string) => string;
const asItIs: Quote = (text) => text;

/** What a cell shows, to follow a subject: "returns 4", "raises KeyError: 'a'". */
export function showCell({ status, behaviour }: Cell, quote = asItIs): string {
  if (status === "timeout") return "does not finish in time";
  if (status === "fault" || status === "blocked") return "could not be run";
  const { value, arguments: after, output, files = {}, exception, mismatch } = behaviour;
  if (mismatch) {
    return `returns ${quote(mismatch.value)} on ${quote(mismatch.call)}, where right code returns ${quote(mismatch.expected)}`;
  }
  const returns = value !== undefined && `returns ${quote(value)}`;
  if (exception) {
    const error = quote([exception.type, exception.message].filter(Boolean).join(": "));
    return returns ? `${returns}, and then meets ${error}` : `raises ${error}`;
  }
  const written = Object.keys(files).join(", ");
  const parts = [
    returns,
    after !== undefined && `leaves its arguments as ${quote(after)}`,
    output && `prints ${quote(JSON.stringify(output))}`,
    written && `writes ${quote(written)}`,
  ];
  return parts.filter(Boolean).join(" and ") || (status === "wrong" ? "fails" : "has no effect");
}

/** In the same words as `showCell`, so that no juror can tell an expectation from a behaviour. */
export function showExpected(body: TestBody, quote = asItIs): string {
  if (body.form === "call" && body.raises !== undefined) return `raises ${quote(body.raises)}`;
  if (body.form === "call" && body.expected !== undefined) return `returns ${quote(body.expected)}`;
  if ("prints" in body && body.prints !== undefined)
    return `prints ${quote(JSON.stringify(body.prints))}`;
  return "passes this test";
}

/** What right code does on a test, by its ruling or else by the test. Undefined for a bare input. */
export function showWanted(state: CaseState, test: Test, quote = asItIs): string | undefined {
  const cell = wantedCell(state, test);
  if (cell) return showCell(cell, quote);
  const wanted = rulingOf(state, test)?.wanted;
  if (wanted) return quote(wanted.shown);
  return asserts(test.body) ? showExpected(test.body, quote) : undefined;
}

export function showResult(
  state: CaseState,
  proposal: Proposal,
  test: Test,
  quote = asItIs,
): string {
  const cell = cellOf(state, proposal, test);
  if (!cell) return "was not run";
  const isInput = test.body.form === "call" || test.body.form === "program";
  if (!isInput && resultOf(state, proposal, test) === "pass") return "passes";
  return showRun(test.body, cell, state.evidence.get(proposal.hash) ?? {}, quote);
}

/** Like `showCell`, but a failure of the project's tests is told by their report. */
export function showRun(
  { form }: TestBody,
  cell: Cell,
  { suite, effect }: Pick<Evidence, "suite" | "effect">,
  quote = asItIs,
): string {
  const [broken, ...others] = form === "suite" ? (effect?.broken ?? []) : [];
  if (broken !== undefined) {
    const { status } = suite?.results.find(({ name }) => name === broken) ?? {};
    const rest = others.length > 0 ? ` and ${others.length} more` : "";
    return `${status === "fail" ? "fails" : "no longer runs"} ${quote(broken)}${rest}`;
  }
  const { exception, output } = cell.behaviour;
  return (form === "suite" || form === "project") && output && !exception
    ? `reports ${quote(clipped(output, 300))}`
    : showCell(cell, quote);
}

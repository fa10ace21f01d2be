import { attemptsOf } from "../case/findings.ts";
import type { CaseState } from "../case/state.ts";
import { counted, inlineCode, showCell } from "../case/wording.ts";
import type { Proposal } from "../record/debate.ts";
import { showInput } from "../source/show-test.ts";
import { phrase } from "./flaws.ts";

/** The paragraphs of a verdict on a bug that no run showed. */
export function notReproduced(state: CaseState, leader: Proposal | undefined): string[] {
  const attempts = attemptsOf(state);
  const tried = attempts
    .slice(0, 8)
    .map(
      ({ body, cell }) =>
        `- ${inlineCode(showInput(body))} ${cell.status === "pass" ? "passes" : phrase(showCell(cell))}`,
    );
  return [
    attempts.length > 0
      ? `The reported bug did not occur in ${counted(attempts.length, "attempt")}:`
      : "The jury found no way to run the code that would show the reported bug.",
    tried.join("\n"),
    "The likely cause lies in an input, a version or code that the jury was not given. Add the exact call that fails, or its whole traceback.",
    leader ? "The patch is a juror's guess, and is untested." : "",
  ];
}

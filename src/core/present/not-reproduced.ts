import { attemptsOf } from "../case/findings.ts";
import type { CaseState } from "../case/state.ts";
import { showCell } from "./results.ts";
import { counted, inlineCode } from "./text.ts";
import type { Proposal } from "../record/debate.ts";
import type { Attempt } from "../record/reproduction.ts";
import { showInput } from "../source/show-test.ts";

const MOST_LISTED = 8;

/** The paragraphs of a verdict on a bug that no run showed. */
export function notReproduced(state: CaseState, leader: Proposal | undefined): string[] {
  const tried = new Map(
    attemptsOf(state).map((attempt) => [JSON.stringify(attempt.body), attempt]),
  );
  const attempts = [...tried.values()];
  const failed = attempts.filter(({ miss }) => miss?.kind === "other");
  const broken = attempts.filter(({ miss }) => miss?.kind === "set_up");
  const rest = attempts.filter(({ miss }) => !miss);
  return [
    attempts.length === 0
      ? "The jury found no way to run the code that would show the reported bug."
      : "",
    ...listed(failed, (count) => `The code failed in ${count}, but not as reported:`),
    ...listed(broken, (count) => `A broken set-up, and not the bug, made ${count} fail:`),
    ...listed(rest, (count) => `The reported bug was not seen in ${count}:`),
    remedyFor(failed, broken),
    leader ? "The patch is a juror's guess, and is untested." : "",
  ];
}

function listed(attempts: Attempt[], heading: (count: string) => string): string[] {
  if (attempts.length === 0) return [];
  const lines = attempts.slice(0, MOST_LISTED).map(({ body, cell, miss }) => {
    const input = showInput(body);
    const subject =
      body.form === "program"
        ? `The program${input && `, given ${inlineCode(input)},`}`
        : inlineCode(input);
    const isSilent = body.form === "program" && cell.status === "ran" && !cell.behaviour.output;
    const seen = isSilent ? "ends with no error" : showCell(cell, inlineCode);
    const result = cell.status === "pass" ? "passes" : seen;
    return `- ${subject} ${result}${miss ? `. ${miss.reason}` : ""}`;
  });
  return [heading(counted(attempts.length, "attempt")), lines.join("\n")];
}

function remedyFor(failed: Attempt[], broken: Attempt[]): string {
  if (failed.length > 0) {
    return "If one of those failures is the bug that you mean, file the case again with that error. Otherwise add the exact call that fails, or its whole traceback.";
  }
  const cause =
    broken.length > 0
      ? "Add any file or input that the code needs, and"
      : "The likely cause lies in an input, a version, a platform or code that the jury was not given. Add";
  return `${cause} the exact call that fails, or its whole traceback.`;
}

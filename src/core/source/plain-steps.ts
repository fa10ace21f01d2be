import { syntaxOf } from "../../languages/syntaxes.ts";
import { outline } from "./definitions.ts";
import { masked } from "./lexing.ts";
import { indentOf, isBlank } from "./lines.ts";
import type { Statement } from "./statement.ts";
import type { Step, Steps } from "./code-step.ts";

function functionsIn(statements: Statement[]): Statement[] {
  return statements.flatMap((each) =>
    each.kind === "function" ? each : functionsIn(each.members),
  );
}

/** For a language that is not analysed: a step for each line, which its neighbours' ends place. */
export function plainSteps(language: string, source: string): Steps {
  const mask = masked(language, source);
  const code = source.replace(/\S/g, (letter, at: number) => (mask[at] === " " ? " " : letter));
  const lines = code.split("\n");
  const functions = functionsIn(outline(language, source));
  const continues = syntaxOf(language).needsSemicolons ? /[^;{}\s]\s*$/ : /[-+*/,(=|&.\\[]\s*$/;

  const steps: Step[] = [];
  let start = 1;
  let previous = "";
  for (const [index, text] of lines.entries()) {
    if (isBlank(text)) continue;
    const line = index + 1;
    if (!continues.test(previous) && !/^\s*[})\].]/.test(text)) start = line;
    previous = text;
    const within = functions.find((each) => each.startLine <= line && line <= each.endLine);
    const isCalled = functions.length > 0 ? Boolean(within) : indentOf(text) !== "";
    let insertAt = isCalled || syntaxOf(language).commands ? start : undefined;
    if (within) {
      const header = lines.slice(within.startLine - 1, within.endLine - 1);
      const opening = header.findIndex((each) => each.trimEnd().endsWith("{"));
      insertAt = opening < 0 ? undefined : Math.max(start, within.startLine + opening + 1);
    }
    steps.push({ holds: [line, line], runs: [line, line], isCalled, insertAt });
  }
  return { code: lines, steps };
}

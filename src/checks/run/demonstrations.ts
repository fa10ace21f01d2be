import { outline } from "../../core/source/definitions.ts";
import { textOf } from "../../core/source/statement.ts";
import { languageOf } from "../../languages/index.ts";
import type { Repeated } from "./repeats.ts";
import type { Thrown } from "../../languages/report.ts";

const READS_INPUT =
  /\b(?:input|prompt|parse_args)\(|\b(?:stdin|argv|readline|fileinput)\b|readFileSync\(\s*0/;
const LACKS_SURROUNDINGS =
  /FileNotFoundError|PermissionError|ConnectionError|URLError|\bE(?:NOENT|ACCES|ROFS)\b|fetch failed/;

/**
 * What became of a test whose load stepped over a demonstration. It fails as importing the file
 * does, unless the demonstration only lacked the user's input, files or time, and the test is ours.
 */
export function withLoadFailure(
  trial: Repeated,
  main: { path: string; source: string },
): { trial: Repeated; steppedOver?: string } {
  const { body, report } = trial;
  const { demoFailure, endlessLine, ms } = report;
  if (demoFailure && (body.isUsers || !lacksSurroundings(demoFailure, main))) {
    const exception = {
      ...demoFailure,
      message: `${demoFailure.message} (while ${main.path} was being loaded)`.trim(),
    };
    return { trial: { body, report: { ending: "finished", ms, stage: "load", exception } } };
  }
  if (endlessLine && body.isUsers)
    return { trial: { body, report: { ending: "timeout", ms, stage: "load" } } };
  const cause = demoFailure
    ? `needs input, a file or the network (${demoFailure.types[0]})`
    : "does not finish in time";
  const line = demoFailure?.frames[0]?.line ?? endlessLine;
  return {
    trial,
    steppedOver: `Line ${line ?? "?"} of ${main.path} was skipped, since it ${cause}.`,
  };
}

function lacksSurroundings(
  { types, message }: Thrown,
  { path, source }: { path: string; source: string },
): boolean {
  const lines = source.split("\n");
  const unguarded = outline(languageOf(path) ?? "", source).filter(({ kind }) => kind !== "guard");
  return (
    LACKS_SURROUNDINGS.test([...types, message].join(" ")) ||
    unguarded.some((statement) => READS_INPUT.test(textOf(statement, lines)))
  );
}

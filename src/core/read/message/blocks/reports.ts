import { FAILURES } from "../../../../languages/syntaxes.ts";
import { indentOf, isBlank } from "../../../source/lines.ts";
import { LINE_HEAD, type LineRange } from "./unfenced.ts";

const DIAGNOSTICS = FAILURES.flatMap(({ diagnostic }) => diagnostic ?? []);
/** One of these makes the lines around it a report of a failure. */
const EVIDENCE = [
  ...DIAGNOSTICS,
  ...FAILURES.flatMap(({ evidence }) => evidence ?? []),
  /^(?:Uncaught (?:\(in promise\) )?|\[Error\] )?(?:\w+\.)*\w*(?:Error|Exception)(?: \[\w+\])?: /,
  /^\s*at (?:.* \()?\S.*:\d+(?::\d+)?\)?(?: \{)?$/,
];
const FRAMING = [
  ...FAILURES.flatMap(({ framing }) => framing ?? []),
  /^\s*(?:Uncaught )?(?:\w+\.)*(?:[A-Z]\w*)?(?:Error|Exception|Interrupt|Iteration|Exit)\b(?: \[\w+\])?(?::| {3}|$)/,
  /^\s*(?:[=_]{3,} .* [=_]{3,}|[-=*_]{20,})$|^FAIL/,
  /^\s*\S+\.\w+:\d+(?::|$| \+0x)|^\s*[A-Z]:\\.*:\d+$|^\s*[\^~]+$/,
  /^\s*>? *\d* \||^\s*(?:Expected|Received|Got):/,
  /^(?:\$|PS .*>|[A-Z]:\\.*>) ?(?:python|py|node|npm|npx|pytest|go)\d?\b/,
];
/** The arguments that pytest lists, and the functions in a Go stack. */
const INSIDE = /^\w+ = |^[\w./]+\.[\w.()*]+\(.*\)$|^\}$/;

/** Where tracebacks and the output of test runners stand in a text. */
export function reportRuns(lines: string[]): LineRange[] {
  const heads = lines.map((line) => line.slice(0, LINE_HEAD).trimEnd());
  const runs: LineRange[] = [];
  for (let start = 0; start < heads.length; start++) {
    if (!isMarked(heads, start)) continue;
    const margin = indentOf(heads[start] ?? "").length;
    let end = start + 1;
    let next = end;
    for (; next < heads.length; next++) {
      const line = heads[next] ?? "";
      if (isMarked(heads, next)) end = next + 1;
      else if (!isBlank(line) && indentOf(line).length <= margin && !INSIDE.test(line)) break;
    }
    const isDoctest = /^\s*>>> /.test(heads[start - 1] ?? "");
    const evidence = isDoctest ? DIAGNOSTICS : EVIDENCE;
    if (heads.slice(start, end).some((line) => evidence.some((pattern) => pattern.test(line)))) {
      runs.push({ start, end });
    }
    start = next - 1;
  }
  return runs;
}

function isMarked(heads: string[], index: number): boolean {
  const line = heads[index] ?? "";
  const isPointedAt = /^\s*[\^~]+$/.test(heads[index + 1] ?? "") && !/^\s*\w[\w ]*$/.test(line);
  // An exception of the user's own can have any name, and is known by the frame above it.
  const endsTraceback =
    /^[\w.]+(?:: |$)/.test(line) &&
    /^\s/.test(heads[index - 1] ?? "") &&
    heads.slice(Math.max(0, index - 3), index).some((above) => /^\s*File "/.test(above));
  const isPanicMessage = /^thread .* panicked at \S+:$/.test(heads[index - 1] ?? "");
  return (
    isPointedAt ||
    endsTraceback ||
    isPanicMessage ||
    [...EVIDENCE, ...FRAMING].some((pattern) => pattern.test(line))
  );
}

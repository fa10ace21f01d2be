import { FAILURES } from "../../../languages/syntaxes.ts";
import type { Frame } from "../../record/intake.ts";
import { LINE_HEAD } from "./blocks/unfenced.ts";

/** A frame, with the line of source that the report quotes for it. */
export interface QuotedFrame extends Frame {
  source: string;
}

const CHAINED = /^(?:During handling of the above|The above exception was)/;
const NEXT_FAILURE = /^(?:_{3,} .+ _{3,}$|● |--- FAIL: |(?:FAIL|ERROR): test)/;

/** The lines about the first failure in a report, and of a chain of exceptions the last. */
export function firstFailure(report: string): string[] {
  const lines = report.split("\n").map((line) => line.slice(0, 4 * LINE_HEAD).trim());
  const second = lines.flatMap((line, index) => (NEXT_FAILURE.test(line) ? index : []))[1];
  const failure = lines.slice(0, second);
  return failure.slice(failure.findLastIndex((line) => CHAINED.test(line)) + 1);
}

/** Outermost first. */
export function framesIn(lines: string[]): QuotedFrame[] {
  const outermostFirst: QuotedFrame[] = [];
  const innermostFirst: QuotedFrame[] = [];
  const headers: QuotedFrame[] = [];
  for (const [index, line] of lines.entries()) {
    const source = lines[index + 1] ?? "";
    const [found] = FAILURES.flatMap((format) =>
      (format.frames ?? []).flatMap((pattern) => {
        const frame = frameIn(pattern, line);
        return frame ? { frame, format } : [];
      }),
    );
    if (!found) {
      const [header] = FAILURES.flatMap(
        (format) => (format.header && frameIn(format.header, line)) ?? [],
      );
      if (header) headers.push({ ...header, source });
      continue;
    }
    const { frame, format } = found;
    const name = frame.name ?? format.nameAbove?.exec(lines[index - 1] ?? "")?.[1] ?? null;
    if (format.isOutermostFirst) outermostFirst.push({ ...frame, source });
    else innermostFirst.push({ ...frame, name, source: "" });
  }
  const frames = [...outermostFirst, ...innermostFirst.toReversed()];
  return frames.every(({ path }) => isLibrary(path)) ? [...frames, ...headers] : frames;
}

function frameIn(pattern: RegExp, line: string): Frame | null {
  const { path, line: number, name } = pattern.exec(line)?.groups ?? {};
  if (!path) return null;
  const plain = path.replaceAll("\\", "/").replace(/^file:\/\/(?:\/(?=[A-Z]:))?|^\.\//i, "");
  return {
    path: plain,
    line: Math.min(Number(number), 1e9),
    name: name?.replace(/^Object\./, "") ?? null,
  };
}

export function isLibrary(path: string): boolean {
  return path.startsWith("<") || FAILURES.some(({ library }) => library?.test(path));
}

import type { Frame } from "../../record/intake.ts";
import { LINE_HEAD } from "./blocks/unfenced.ts";

/** A frame, with the line of source that the report quotes for it. */
export interface QuotedFrame extends Frame {
  source: string;
}

const PYTHON = /^File "(?<path>[^"]+)", line (?<line>\d+)(?:, in (?<name>\S+))?/;
const PYTEST = /^(?<path>\S+\.py):(?<line>\d+):(?: in (?<name>\S+)| \w+)?$/;
const NODE =
  /^(?:at|❯) (?:async |new )?(?:(?<name>[^\s(]+)(?: \[as \w+\])? \(?)?(?<path>[^()]+?):(?<line>\d+):\d+\)?(?: \{)?$/;
const NODE_HEADER = /^(?<path>\S.*\.[cm]?[jt]sx?):(?<line>\d+)$/;
const GO = /^(?<path>\S+\.go):(?<line>\d+)(?::| \+0x|$)/;
const JAVA =
  /^at (?:(?<module>[\w.@]+)\/)?\S*\.(?<name>[^.\s(]+)\((?<path>\w+\.java):(?<line>\d+)\)/;
const RUST = /^thread .* panicked at (?:'.*', )?(?<path>\S+\.rs):(?<line>\d+)/;
const SHELL = /^(?<path>\S+\.sh): (?:line )?(?<line>\d+): /;
/** Firefox and Safari. */
const BROWSER = /^(?<name>[\w$.]+)?@(?<path>\S+):(?<line>\d+):\d+$/;
const CHAINED = /^(?:During handling of the above|The above exception was)/;
const NEXT_FAILURE = /^(?:_{3,} .+ _{3,}$|● |--- FAIL: |(?:FAIL|ERROR): test)/;
const LIBRARY =
  /^(?:node:|internal\/|<)|\/(?:site-packages|dist-packages|node_modules|lib\/python[\d.]*|python\d*\/lib|go\/src|\.cargo|rustc)\//i;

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
    const python = frameIn(PYTHON, line) ?? frameIn(PYTEST, line);
    const other = [NODE, GO, JAVA, RUST, SHELL, BROWSER]
      .map((pattern) => frameIn(pattern, line))
      .find(Boolean);
    const header = frameIn(NODE_HEADER, line);
    const source = lines[index + 1] ?? "";
    if (python) outermostFirst.push({ ...python, source });
    else if (other)
      innermostFirst.push({ ...other, name: other.name ?? goName(lines[index - 1]), source: "" });
    else if (header) headers.push({ ...header, source });
  }
  const frames = [...outermostFirst, ...innermostFirst.toReversed()];
  // Node gives the place of a syntax error only above the stack.
  return frames.every(({ path }) => isLibrary(path)) ? [...frames, ...headers] : frames;
}

function frameIn(pattern: RegExp, line: string): Frame | null {
  const { path, line: number, name, module } = pattern.exec(line)?.groups ?? {};
  if (!path || /^(?:java|jdk)\./.test(module ?? "")) return null;
  const plain = path.replaceAll("\\", "/").replace(/^file:\/\/(?:\/(?=[A-Z]:))?|^\.\//i, "");
  return {
    path: plain,
    line: Math.min(Number(number), 1e9),
    name: name?.replace(/^Object\./, "") ?? null,
  };
}

function goName(line = ""): string | null {
  return /^[\w./()*]+\.(\w+)\(.*\)$/.exec(line)?.[1] ?? null;
}

export function isLibrary(path: string): boolean {
  return LIBRARY.test(path);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

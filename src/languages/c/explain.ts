import { counted } from "../../core/present/text.ts";
import type { Frame } from "../../core/record/intake.ts";
import type { Code, RawReport } from "../language.ts";
import type { Report, Thrown } from "../report.ts";
import { BAD_ACCESS, failureIn, SANITIZER_FRAME } from "./syntax/failures.ts";

type Printed = NonNullable<RawReport["printed"]>;

/** The sanitizers' own need of stack and memory can cause these, in code that is right. */
const OF_THEIR_MAKING = /^(?:stack-overflow|out-of-memory|requested|allocat|calloc-overflow|hard)/;
const SIGNALS: Record<string, string[]> = {
  SIGSEGV: ["SIGSEGV", BAD_ACCESS],
  SIGBUS: ["SIGBUS", BAD_ACCESS],
  SIGFPE: ["SIGFPE", "division-by-zero"],
};
const BASES: [RegExp, string][] = [
  [/^(?:invalid_argument|out_of_range|domain_error|length_error)$/, "logic_error"],
  [/^(?:overflow|underflow|range|system)_error$/, "runtime_error"],
];
const UNCHECKED = {
  missing:
    "Memory errors and undefined behaviour were not looked for, since the code could not be built with the compiler's sanitizers. They need libasan and libubsan.",
  stopped:
    "On some tests memory errors and undefined behaviour were not looked for, since the sanitizers needed too much time or memory.",
};

/** The first failure in what a program wrote, and the lines from there on. */
function firstFailure(
  stderr: string,
): { types: string[]; message: string; rest: string[] } | undefined {
  const lines = stderr.split("\n");
  for (const [index, line] of lines.entries()) {
    const failure = failureIn(line, lines[index + 1]);
    if (failure) return { ...failure, rest: lines.slice(index) };
  }
  return undefined;
}

/** The first stack in these lines, outermost first, in the workspace's own files. */
function stackIn(lines: string[], { sources }: Code): Frame[] {
  const start = lines.findIndex((line) => /^\s*#0 /.test(line));
  const end = lines.findIndex((line, index) => index > start && line.trim() === "");
  const stack = start < 0 ? [] : lines.slice(start, end < 0 ? undefined : end);
  const frames = stack.flatMap((text) => {
    const { path: written, line, name = null } = SANITIZER_FRAME.exec(text)?.groups ?? {};
    const path = Object.keys(sources).find((own) => `/${written}`.endsWith(`/${own}`));
    return path === undefined ? [] : { path, line: Number(line), name };
  });
  return frames.slice(0, 20).toReversed();
}

function thrown(types: string[], message: string, frames: Frame[], deliberate = false): Thrown {
  return { types, message, frames, deliberate, assertion: false };
}

function sanitizerSentence(
  { types, message, rest }: NonNullable<ReturnType<typeof firstFailure>>,
  code: Code,
): string {
  const [first = ""] = rest;
  const frame = stackIn(rest, code).at(-1);
  const at = frame ? ` at ${frame.path}:${frame.line}` : "";
  if (first.includes("runtime error")) return `UndefinedBehaviorSanitizer found this: ${message}.`;
  if (!first.includes("AddressSanitizer"))
    return `A check in the C++ library failed${at}: ${message}.`;
  const access = /^(READ|WRITE) of size (\d+)/m.exec(rest.join("\n"));
  const how = access
    ? `, in a ${access[1]?.toLowerCase()} of ${counted(Number(access[2]), "byte")}`
    : "";
  const freeing = rest.findIndex((line) => line.startsWith("freed by thread"));
  const freed = freeing < 0 ? undefined : stackIn(rest.slice(freeing), code).at(-1);
  const where = freed ? ` The memory was freed at ${freed.path}:${freed.line}.` : "";
  return `AddressSanitizer found ${types[0]}${at}${how}.${where}`;
}

/**
 * Adds to the plain run's report why it failed, or what the sanitizers found in the same run.
 * They never make a failure a pass. `entry` stands in for a stack where there is none.
 */
export function explained(report: Report, printed: Printed, code: Code, entry: Frame[]): Report {
  const { lines = [], stderr = "", status, checked = "" } = printed;
  const { ms, peakMb, output, outputDigest, files } = report;
  const failing = (exception: Thrown, stage?: "call"): Report => {
    return { ending: "finished", ms, peakMb, output, outputDigest, files, stage, exception };
  };
  const signal = typeof status === "string" ? status : undefined;
  const claim = lines.findLast((line) => line.startsWith('failed "'))?.slice('failed "'.length, -1);
  const said = claim?.replace(/\\x(\w\w)/g, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );

  const found = firstFailure(checked);
  const isFinding = found && /Sanitizer|runtime error|Assertion '/.test(found.rest[0] ?? "");
  const isOwnMaking = isFinding && !signal && OF_THEIR_MAKING.test(found.types[0] ?? "");
  if (isFinding && !isOwnMaking) {
    const plainly = signal
      ? `the program is ended by ${signal}.`
      : said
        ? `the test fails: ${said}`
        : "the program runs on, and its result cannot be relied on.";
    const message = `${sanitizerSentence(found, code)} Without these checks, ${plainly}`;
    const types = [...new Set([...found.types, ...(SIGNALS[signal ?? ""] ?? [])])];
    return failing(thrown(types, message, stackIn(found.rest, code)));
  }

  const unchecked = isOwnMaking
    ? UNCHECKED.stopped
    : printed.unchecked && UNCHECKED[printed.unchecked];
  if (said !== undefined) {
    return {
      ...failing({ ...thrown(["AssertionError"], said, []), assertion: true }, "call"),
      unchecked,
    };
  }
  if (!signal) return { ...report, unchecked };

  const stack = stackIn(checked.split("\n"), code);
  const frames = stack.length > 0 ? stack : entry;
  const own = signal === "SIGABRT" ? firstFailure(stderr) : undefined;
  const [type = ""] = own?.types ?? [];
  if (own && type !== BAD_ACCESS) {
    const bases = BASES.filter(([pattern]) => pattern.test(type)).map(([, base]) => base);
    const types = type === "AssertionError" ? [type] : [type, ...bases, "exception"];
    return { ...failing(thrown(types, own.message, frames, true), "call"), unchecked };
  }
  const unplaced =
    stack.length > 0 ? "" : " The line is not known, so the function's first is given.";
  const message = `The program was ended by ${signal}.${unplaced} ${own?.rest[0] ?? ""}`.trim();
  const types = SIGNALS[signal] ?? [signal, ...(own?.types ?? [])];
  return { ...failing(thrown(types, message, frames)), unchecked };
}

import type { TestBody } from "../record/test.ts";

export type Call = Extract<TestBody, { form: "call" }>;

/** What must be done to a call's result before it can be compared with a plain value. */
export interface Handling {
  awaits?: boolean;
  drains?: boolean;
  /** It may be a numpy array or a pandas series. */
  isArray?: boolean;
}

export const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;
export const FRACTION = new RegExp(
  `${STRING.source}|(?<![\\w.])(-?(?:\\d+\\.\\d*|\\.\\d+|\\d+(?=e-))(?:e[-+]?\\d+)?)`,
  "gi",
);
export const BUILT_IN_ERROR =
  /^(?:(?:Value|Type|Key|Index|Lookup|ZeroDivision|Arithmetic|Overflow|Attribute|Runtime|NotImplemented|Assertion|OS|FileNotFound|Permission|Timeout|Recursion|Range|Syntax|Reference)?Error|Exception|StopIteration|SystemExit)$/;

export function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

/** Six places for everyday sizes, three digits for tiny ones, and nine for huge ones. */
export function toleranceFor(expected: string): string | undefined {
  const sizes = Array.from(expected.matchAll(FRACTION), ([, fraction]) => fraction)
    .filter((fraction) => fraction !== undefined)
    .map((fraction) => Math.abs(Number(fraction)));
  if (sizes.length === 0) return undefined;
  const smallest = Math.min(1, ...sizes.filter((size) => size > 0));
  const tolerance = Math.max(Math.min(1e-6, smallest * 1e-3), Math.max(...sizes) * 1e-9);
  return tolerance.toExponential(0);
}

export function printedLines(prints: string): string {
  const shown = prints.trim() === "" ? [] : prints.trimEnd().split("\n");
  return `[${shown.map((line) => JSON.stringify(line.trimEnd())).join(", ")}]`;
}

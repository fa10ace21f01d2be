import type { Goal } from "../record/intake.ts";
import type { Gain, Measurement } from "../record/measurement.ts";
import { ORIGINAL } from "./results.ts";

type Figures = Measurement["runs"][string];
type Unit = "ms" | "kb";

/** Two copies of one function can differ by this factor, or by this amount. */
export const NOISE = { ms: { factor: 1.4, amount: 0.3 }, kb: { factor: 1.25, amount: 16 } };
/** What a level of nesting costs a reader, in lines. */
const LINES_IN_A_LEVEL = 3;

/** A proposal against the original, the goal's own figure first. Empty if that was not measured. */
export function gainsOf({ runs, sizes }: Measurement, goal: Goal, id: string): Gain[] {
  const [original, run] = [runs[ORIGINAL], runs[id]];
  if (!original || !run) return [];
  const grown = (unit: Unit): Gain[] => {
    const at = Math.min(reachOf(original, unit), reachOf(run, unit));
    const [before, after] = [original[unit][at], run[unit][at]];
    if (typeof before !== "number" || typeof after !== "number") return [];
    return [{ unit, before, after, size: sizes[at] }];
  };
  const lines: Gain = { unit: "lines", before: original.lines, after: run.lines };
  const levels: Gain = { unit: "levels", before: original.nesting, after: run.nesting };

  if (goal === "clarity") {
    const isFlatterOnly = lines.after >= lines.before && levels.after < levels.before;
    return isFlatterOnly ? [levels, lines] : [lines, levels];
  }
  const [own, other] = goal === "speed" ? [grown("ms"), grown("kb")] : [grown("kb"), grown("ms")];
  return own.length > 0 ? [...own, ...other, lines] : [];
}

/**
 * 0 unless the proposal beats the original by more than noise. Otherwise each rival that beats it
 * takes a point off, so all those that nothing beats are equal.
 */
export function meritOf({ runs }: Measurement, goal: Goal, id: string): number {
  const [original, run] = [runs[ORIGINAL], runs[id]];
  if (!original || !run || !beats(run, original, goal)) return 0;
  return Object.values(runs).filter((rival) => !beats(rival, run, goal)).length;
}

/** The index of the largest size that has a figure, or -1. */
function reachOf(run: Figures, unit: Unit): number {
  return run[unit].findLastIndex((figure) => figure !== null);
}

function beats(run: Figures, rival: Figures, goal: Goal): boolean {
  if (goal === "clarity") return burdenOf(run) < burdenOf(rival);
  const unit = goal === "speed" ? "ms" : "kb";
  const at = reachOf(rival, unit);
  const [own, other] = [run[unit][at], rival[unit][at]];
  if (typeof own !== "number" || typeof other !== "number") return false;
  return other > own * NOISE[unit].factor && other - own > NOISE[unit].amount;
}

function burdenOf({ lines, nesting }: Figures): number {
  return lines + LINES_IN_A_LEVEL * nesting;
}

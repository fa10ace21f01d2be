import type { Spend } from "../access/spend-log.ts";
import type { Timing } from "../../checks/queue/check-store.ts";
import type { Series, SeriesPoint, SeriesRange } from "../../core/api/operations.ts";
import type { CaseTiming } from "../storage/usage.ts";
import { latencyOf } from "./latency.ts";

const MINUTE_MS = 60_000;

const STEPS: Record<SeriesRange, { stepMs: number; count: number }> = {
  hour: { stepMs: MINUTE_MS, count: 60 },
  day: { stepMs: 30 * MINUTE_MS, count: 48 },
  week: { stepMs: 180 * MINUTE_MS, count: 56 },
};

export interface Activity {
  cases: CaseTiming[];
  checks: Timing[];
  spend: (Spend & { at: number })[];
}

export function startOf(range: SeriesRange, now: number): number {
  const { stepMs, count } = STEPS[range];
  return now - (now % stepMs) - (count - 1) * stepMs;
}

/** Worked out from what was stored and not from samples, so that no short burst is missed. */
export function seriesOf(
  { cases, checks, spend }: Activity,
  range: SeriesRange,
  now: number,
): Series {
  const { stepMs, count } = STEPS[range];
  const start = startOf(range, now);
  const stepOf = (time: number | null): number =>
    time === null ? -1 : Math.floor((time - start) / stepMs);
  const filed = Map.groupBy(cases, ({ createdAt }) => stepOf(createdAt));
  const decided = Map.groupBy(cases, ({ outcome, updatedAt }) => stepOf(outcome && updatedAt));
  const finished = Map.groupBy(checks, ({ endedAt }) => stepOf(endedAt));
  const spent = Map.groupBy(spend, ({ at }) => stepOf(at));
  const depths = peakDepths(checks, stepOf, count);

  const points = depths.map((queueDepth, step): SeriesPoint => {
    const verdicts = decided.get(step) ?? [];
    const results = finished.get(step) ?? [];
    const charges = spent.get(step) ?? [];
    const outcomes: SeriesPoint["outcomes"] = {};
    for (const { outcome } of verdicts)
      if (outcome) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    return {
      at: start + step * stepMs,
      casesFiled: filed.get(step)?.length ?? 0,
      outcomes,
      caseLatency: latencyOf(verdicts.map(({ ms }) => ms)),
      checks: results.length,
      cacheHits: results.filter(({ cached }) => cached).length,
      faults: results.filter(({ failed }) => failed).length,
      checkLatency: latencyOf(
        results.map(({ createdAt, endedAt }) => (endedAt ?? now) - createdAt),
      ),
      queueDepth,
      tokens: charges.reduce((sum, { tokens }) => sum + tokens, 0),
      costUsd: charges.reduce((sum, { costUsd }) => sum + costUsd, 0),
    };
  });
  return { stepMs, points };
}

function peakDepths(checks: Timing[], stepOf: (time: number) => number, count: number): number[] {
  const changes = checks
    .flatMap(({ createdAt, endedAt }) => [
      { at: createdAt, by: 1 },
      { at: endedAt ?? Infinity, by: -1 },
    ])
    .sort((first, second) => first.at - second.at || first.by - second.by);
  const byStep = Map.groupBy(changes, ({ at }) => Math.max(-1, stepOf(at)));
  let depth = (byStep.get(-1) ?? []).reduce((sum, { by }) => sum + by, 0);
  return Array.from({ length: count }, (_, step) => {
    let peak = depth;
    for (const { by } of byStep.get(step) ?? []) {
      depth += by;
      peak = Math.max(peak, depth);
    }
    return peak;
  });
}

import type { Latency } from "../../core/api/status.ts";

export function latencyOf(times: number[]): Latency {
  if (times.length === 0) return null;
  const sorted = times.toSorted((first, second) => first - second);
  const quantile = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  return { medianMs: quantile(0.5), p95Ms: quantile(0.95) };
}

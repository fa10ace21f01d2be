import type { Latency } from "../../core/api/status.ts";
import { quantile } from "../../core/quantile.ts";

export function latencyOf(times: number[]): Latency {
  if (times.length === 0) return null;
  return { medianMs: quantile(times, 0.5), p95Ms: quantile(times, 0.95) };
}

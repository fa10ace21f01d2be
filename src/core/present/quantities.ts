import type { CaseState } from "../case/state.ts";
import type { Gain } from "../record/measurement.ts";
import { counted } from "./text.ts";

export function duration(ms: number): string {
  if (ms < 1) return "under 1 ms";
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 10_000) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** Minutes and seconds, as a player shows them. */
export function clock(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function size(bytes: number): string {
  if (bytes < 1e3) return `${bytes} B`;
  if (bytes < 1e6) return `${Math.round(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

/** A measured figure, which may be far smaller than `duration` and `size` tell apart. */
export function amount(unit: Gain["unit"], value: number): string {
  const rounded = (scaled: number): string =>
    scaled.toLocaleString("en", { maximumSignificantDigits: 3 });
  switch (unit) {
    case "ms":
      if (value >= 1000) return `${rounded(value / 1000)} s`;
      return value >= 1 ? `${rounded(value)} ms` : `${rounded(value * 1000)} µs`;
    case "kb":
      return value >= 1000 ? `${rounded(value / 1000)} MB` : `${rounded(value)} kB`;
    case "lines":
      return counted(value, "line");
    case "levels":
      return counted(value, "level");
  }
}

export function moment(at: number): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function timeOfDay(at: number): string {
  return new Date(at).toLocaleTimeString();
}

/** What a case spent, as phrases. The cost is left out where the price is not known. */
export function spending({ usage, spentMs }: CaseState): string[] {
  const tokens = usage.inputTokens + usage.outputTokens;
  const phrases = [
    counted(usage.modelCalls, "model call"),
    `${tokens.toLocaleString("en")} tokens`,
    duration(spentMs),
  ];
  return usage.costUsd === undefined ? phrases : [...phrases, cost(usage.costUsd)];
}

export function cost(usd: number): string {
  if (usd === 0) return "no cost";
  return usd < 0.01 ? "under $0.01" : `$${usd.toFixed(2)}`;
}

import { CaseStatus } from "../../core/api/cases.ts";
import type { Latency, Metrics } from "../../core/api/status.ts";
import { TaskStatus } from "../../core/api/tasks.ts";
import { Outcome } from "../../core/record/verdict.ts";

export const PROMETHEUS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

/** Labels, with their braces, and a value. Every label's value is a word of ours. */
type Sample = [labels: string, value: number];

/** Prometheus's text format. What a deletion or a week's passing can lower is a gauge. */
export function prometheusText({ cases, checks, usage }: Metrics): string {
  const tokens = { input: usage.inputTokens, output: usage.outputTokens };
  return [
    family("cases", "Cases by status.", by("status", CaseStatus.options, cases.byStatus)),
    family("verdicts", "Cases by outcome.", by("outcome", Outcome.options, cases.byOutcome)),
    family("case_seconds", "How long recent cases took.", quantiles(cases.latency)),
    family(
      "checks",
      "Checks of the last seven days.",
      by("status", TaskStatus.options, checks.byStatus),
    ),
    family("cache_hits", "Those of them that came from the cache.", [["", checks.cacheHits]]),
    family("check_seconds", "From a check's admission to its result.", quantiles(checks.latency)),
    family("queue_age_seconds", "The oldest unfinished check's age.", [
      ["", checks.oldestWaitMs / 1000],
    ]),
    family("model_calls_total", "Calls to models.", [["", usage.modelCalls]]),
    family(
      "tokens_total",
      "Tokens sent and received.",
      by("direction", ["input", "output"], tokens),
    ),
    family("cost_usd_total", "The cost of the calls whose price is known.", [
      ["", usage.costUsd ?? 0],
    ]),
  ].join("");
}

function family(name: string, help: string, samples: Sample[]): string {
  const type = name.endsWith("_total") ? "counter" : "gauge";
  const lines = samples.map(([labels, value]) => `jury_${name}${labels} ${value}\n`);
  return `# HELP jury_${name} ${help}\n# TYPE jury_${name} ${type}\n${lines.join("")}`;
}

function by<Name extends string>(
  label: string,
  names: Name[],
  counts: Partial<Record<Name, number>>,
): Sample[] {
  return names.map((name) => [`{${label}="${name}"}`, counts[name] ?? 0]);
}

function quantiles(latency: Latency): Sample[] {
  if (!latency) return [];
  return by("percentile", ["50", "95"], { 50: latency.medianMs / 1000, 95: latency.p95Ms / 1000 });
}

import type { ReactNode } from "react";
import type { Series, SeriesPoint, SeriesRange } from "../../src/core/api/operations.ts";
import { amount, cost } from "../../src/core/present/quantities.ts";
import { OUTCOME_WORDS } from "../../src/core/present/wording.ts";
import type { Outcome } from "../../src/core/record/verdict.ts";
import { useAnswer } from "../server/use-answer.ts";
import Chart, { type ChartProps } from "../ui/chart.tsx";
import { Figure, Figures } from "../ui/figure.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Empty, Loading } from "../ui/placeholder.tsx";

type Reading = (point: SeriesPoint) => number | undefined;

interface Trend extends Pick<ChartProps, "title" | "shape" | "format"> {
  series: [name: string, colour: string, read: Reading][];
}

const OUTCOME_COLOURS: Record<Outcome, string> = {
  verified: "pass",
  supported: "developer",
  hung: "brass",
  rejected: "reviewer",
  not_reproduced: "architect",
  opinion: "muted",
  mistrial: "fail",
};

const whole = (value: number): string => value.toLocaleString("en", { notation: "compact" });

function latency(title: string, of: "caseLatency" | "checkLatency"): Trend {
  return {
    title,
    format: (ms) => amount("ms", ms),
    series: [
      ["Median", "developer", (point) => point[of]?.medianMs],
      ["95th percentile", "reviewer", (point) => point[of]?.p95Ms],
    ],
  };
}

function bars(title: string, series: Trend["series"], format = whole): Trend {
  return { title, series, format, shape: "bars" };
}

const TRENDS: Trend[] = [
  bars(
    "Outcomes",
    (Object.keys(OUTCOME_COLOURS) as Outcome[]).map((outcome) => [
      OUTCOME_WORDS[outcome].title,
      OUTCOME_COLOURS[outcome],
      (point) => point.outcomes[outcome],
    ]),
  ),
  bars("Checks", [
    ["Run", "developer", ({ checks, cacheHits, faults }) => checks - cacheHits - faults],
    ["Cache hits", "pass", (point) => point.cacheHits],
    ["Faults", "fail", (point) => point.faults],
  ]),
  latency("A case’s time", "caseLatency"),
  latency("A check’s time", "checkLatency"),
  bars("Queue depth", [["Waiting or running", "tester", (point) => point.queueDepth]]),
  bars("Spend", [["Tokens", "architect", (point) => point.tokens]]),
  bars(
    "Cost",
    [["Dollars", "brass", (point) => point.costUsd]],
    (usd) => `$${usd.toFixed(usd < 0.1 ? 3 : 2)}`,
  ),
];

export function Trends({ range, all }: { range: SeriesRange; all: boolean }): ReactNode {
  const path = `/api/metrics/series?range=${range}`;
  const { data, error } = useAnswer<Series>(path, { all, refreshMs: 15_000 });
  if (!data) return error ? <ErrorNotice error={error} /> : <Loading>Loading…</Loading>;

  const { points } = data;
  const total = (read: Reading): number =>
    points.reduce((sum, point) => sum + (read(point) ?? 0), 0);
  const time = new Intl.DateTimeFormat(undefined, {
    hour: "numeric",
    ...(range === "week" ? { weekday: "short" } : { minute: "2-digit" }),
  });
  const charts = TRENDS.map((trend) => ({
    ...trend,
    labels: points.map(({ at }) => time.format(at)),
    series: trend.series
      .filter(([, , read]) => total(read) > 0)
      .map(([name, colour, read]) => ({
        name,
        colour,
        values: points.map((point) => read(point) ?? null),
      })),
  })).filter(({ series }) => series.length > 0);
  if (charts.length === 0) return <Empty>Nothing has run in the last {range}.</Empty>;

  const [checks, dollars] = [total((point) => point.checks), total((point) => point.costUsd)];
  const outcomes = (Object.keys(OUTCOME_COLOURS) as Outcome[])
    .map((outcome) => ({
      ...OUTCOME_WORDS[outcome],
      count: total((point) => point.outcomes[outcome]),
    }))
    .filter(({ count }) => count > 0);
  const hits = total((point) => point.cacheHits);
  return (
    <>
      <Figures>
        <Figure name="Cases filed" value={whole(total((point) => point.casesFiled))} />
        <Figure name="Verdicts" value={whole(outcomes.reduce((sum, { count }) => sum + count, 0))}>
          {outcomes.map(({ title, count }) => `${title}\u00a0${count}`).join(" · ")}
        </Figure>
        <Figure name="Cache hits" value={`${Math.round((hits / (checks || 1)) * 100)}%`}>
          {hits} of {checks} checks
        </Figure>
        <Figure name="Tokens" value={whole(total((point) => point.tokens))}>
          {dollars > 0 && `${cost(dollars)}, where a price is known`}
        </Figure>
      </Figures>
      <div className="grid gap-2 sm:grid-cols-2">
        {charts.map((chart) => (
          <Chart key={chart.title} {...chart} />
        ))}
      </div>
    </>
  );
}

import { lazy, type ReactNode, Suspense } from "react";
import { ORIGINAL } from "../../src/core/case/results.ts";
import { FIGURE_NAMES } from "../../src/core/present/passages.ts";
import { amount } from "../../src/core/present/quantities.ts";
import { proposalName } from "../../src/core/present/wording.ts";
import type { Measurement } from "../../src/core/record/measurement.ts";

// The figures beside a plot say what matters, so one that cannot be fetched is left out.
const Chart = lazy(() =>
  import("../ui/chart.tsx").catch(() => ({ default: (): ReactNode => null })),
);

const COLOURS = ["developer", "reviewer", "tester", "architect", "brass", "pass"];

/** Time and memory at growing sizes, for the original and these proposals. */
export function Growth({ measured, ids }: { measured: Measurement; ids: string[] }): ReactNode {
  const { runs, sizes, scale } = measured;
  const shown = [ORIGINAL, ...ids.filter((id) => id !== ORIGINAL).slice(0, COLOURS.length)];
  const units = (["ms", "kb"] as const).filter((unit) =>
    shown.some((id) => runs[id]?.[unit].some(Boolean)),
  );
  if (units.length === 0 || sizes.length < 2) return null;
  const cut = shown.some((id) => runs[id]?.ms.includes(null));

  return (
    <div className="space-y-1.5">
      <div className="flex flex-wrap gap-2 *:flex-1 *:basis-64">
        {units.map((unit) => (
          <Suspense key={unit} fallback={<div className="h-52.5 rounded-lg border bg-card" />}>
            <Chart
              wide
              title={FIGURE_NAMES[unit]}
              labels={sizes.map((size) => size.toLocaleString("en"))}
              format={(value) => amount(unit, value)}
              series={shown.map((id, index) => ({
                name: proposalName(id),
                colour: COLOURS[index - 1] ?? "muted",
                dashed: id === ORIGINAL,
                values: runs[id]?.[unit] ?? [],
              }))}
            />
          </Suspense>
        ))}
      </div>
      <p className="text-xs text-muted">
        Medians, as {scale} grows.{cut && " A line ends where the code hit a limit."}
      </p>
    </div>
  );
}

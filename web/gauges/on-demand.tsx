import { type ComponentType, lazy, type ReactNode, Suspense } from "react";

/** Draws nothing until its code has come. Most cases measure nothing, and never fetch these. */
function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactNode {
  const Part = lazy(async () => ({ default: await load() }));
  return (props) => (
    <Suspense>
      <Part {...props} />
    </Suspense>
  );
}

export const VerdictGauges = onDemand(
  async () => (await import("./verdict-gauges.tsx")).VerdictGauges,
);
export const GaugeFinding = onDemand(
  async () => (await import("./gauge-finding.tsx")).GaugeFinding,
);
export const Scores = onDemand(async () => (await import("./scores.tsx")).Scores);

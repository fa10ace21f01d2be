import type { ReactNode } from "react";
import { onDemand } from "../ui/on-demand.tsx";
import { Empty } from "../ui/placeholder.tsx";
import { useViewer } from "../viewer/context.ts";
import { JuryBox } from "./jury-box.tsx";
import { Matrix } from "./matrix.tsx";

const Scores = onDemand(async () => (await import("./scores.tsx")).Scores);

export function EvidencePanel(): ReactNode {
  const { checks, tests, opening } = useViewer().state;
  const hasScores = [...checks.values()].some(
    ({ result }) => result?.type === "compare" || result?.type === "assess",
  );
  if (opening.intake.asks === "why") {
    return (
      <div className="p-3 pt-4 sm:p-5">
        <Empty>
          Nothing was run for this question. The evidence is in the case that it asks about.
        </Empty>
      </div>
    );
  }
  return (
    <div className="space-y-6 p-3 pt-4 sm:p-5">
      <JuryBox />
      {hasScores && <Scores />}
      {(tests.size > 0 || !hasScores) && <Matrix />}
    </div>
  );
}

import type { ReactNode } from "react";
import { Scores } from "../gauges/on-demand.tsx";
import { useCourt } from "../viewer/court.ts";
import { JuryBox } from "./jury-box.tsx";
import { Matrix } from "./matrix.tsx";

export function EvidencePanel(): ReactNode {
  const { checks, tests } = useCourt().state;
  const gauged = [...checks.values()].some(
    ({ result }) => result?.type === "compare" || result?.type === "assess",
  );
  return (
    <div className="space-y-6 p-3 pt-4 sm:p-5">
      <JuryBox />
      {gauged && <Scores />}
      {(tests.size > 0 || !gauged) && <Matrix />}
    </div>
  );
}

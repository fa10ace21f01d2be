import type { ReactNode } from "react";
import { JuryBox } from "./jury-box.tsx";
import { Matrix } from "./matrix.tsx";

export function EvidencePanel(): ReactNode {
  return (
    <div className="space-y-6 p-3 pt-4 sm:p-5">
      <JuryBox />
      <Matrix />
    </div>
  );
}

import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import { NOT_INSTALLED } from "../../core/record/evidence.ts";
import { blockedCell } from "../run/cell.ts";
import { Unavailable } from "../run/prepared-workspace.ts";
import { manifestsIn } from "../project/changed-packages.ts";

/** Packages that only one change asks for, and that will not install, stop its tests and no rival's. */
export function blockedByPackages(spec: SpecOf<"validate">, error: unknown): ResultOf<"validate"> {
  const fault = error instanceof Unavailable ? error.result.fault : undefined;
  if (fault?.code !== "install_failed" || manifestsIn(spec).length === 0) throw error;
  const cell = blockedCell(fault.message, 0, NOT_INSTALLED);
  const cells = Object.fromEntries(spec.tests.map(({ id }) => [id, cell]));
  return { type: "validate", evidence: { cells, ms: 0, peakMemoryMb: 0, coverage: [] } };
}

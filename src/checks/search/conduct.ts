import { partOf } from "../../core/patch/change.ts";
import type { Cell } from "../../core/record/evidence.ts";
import type { Change } from "../../core/record/files.ts";
import { cellReader } from "../run/cell.ts";
import { runBatch } from "../run/run-batch.ts";
import { type Batch } from "../run/batch.ts";
import type { PreparedWorkspace } from "../run/prepared-workspace.ts";
import type { Value } from "../../languages/value.ts";
import { bodyOf, type Input } from "./seeds.ts";

/** What one proposal did on one input. */
export interface Conduct {
  cell: Cell;
  value: Value | undefined;
}

export type How = Omit<Batch, "files" | "bodies">;

/** Runs one version of the code on the inputs, in one batch. */
export async function conductsOf(
  prepared: PreparedWorkspace,
  change: Change,
  inputs: Input[],
  how: How,
): Promise<Conduct[]> {
  const trials = await runBatch(prepared, {
    ...how,
    ...partOf(change),
    bodies: inputs.map(bodyOf),
  });
  const cellOf = cellReader(prepared, change.files);
  return trials.map((trial) => ({ cell: cellOf(trial), value: trial.report.value }));
}

import { runAsWritten } from "./as-written.ts";
import type { Repeated } from "./repeats.ts";
import type { Batch } from "./run-batch.ts";
import type { PreparedWorkspace } from "./prepared-workspace.ts";

/** Runs the tests that a language's own check of the code, such as of its types, leaves open. */
export async function runInspectedBatch(
  prepared: PreparedWorkspace,
  batch: Batch,
): Promise<{ trials: Repeated[]; unchecked?: string }> {
  const { outcomes, unchecked } = (await prepared.language.inspect?.(prepared, batch)) ?? {
    outcomes: batch.bodies,
  };
  const ran = await runAsWritten(prepared, {
    ...batch,
    bodies: outcomes.filter((each) => "form" in each),
  });
  const trials = batch.bodies.flatMap((body, index) => {
    const outcome = outcomes[index];
    return outcome && "ending" in outcome ? { body, report: outcome } : (ran.shift() ?? []);
  });
  return { trials, unchecked };
}

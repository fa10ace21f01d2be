import { onceEach } from "../case/orders.ts";
import { failuresOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import type { Fact } from "../record/event.ts";

/**
 * Runs each change beside the original, on the known inputs and on many generated ones. One that
 * fails the project's own tests has shown what it does already.
 */
export function compareWithOriginal(state: CaseState): Fact[] {
  return onceEach(state, "compare", (change) =>
    failuresOf(state, change, "required").every(({ body }) => body.form !== "suite"),
  );
}

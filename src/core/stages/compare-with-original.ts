import { onceEach } from "../case/orders.ts";
import type { CaseState } from "../case/state.ts";
import type { Fact } from "../record/event.ts";

/** Runs each change beside the original, on the known inputs and on many generated ones. */
export function compareWithOriginal(state: CaseState): Fact[] {
  return onceEach(state, "compare");
}

import { onceEach } from "../case/orders.ts";
import type { CaseState } from "../case/state.ts";
import type { Fact } from "../record/event.ts";

/** Runs each set of tests on the user's code, and on copies of it with a fault planted. */
export function assessSuites(state: CaseState): Fact[] {
  return onceEach(state, "assess");
}

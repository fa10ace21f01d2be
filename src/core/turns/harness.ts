import { targetOf } from "../case/target.ts";
import { harnessPrefill } from "../prompt/prefill.ts";
import { readHarness } from "../read/replies/harness.ts";
import type { TurnType } from "./turn-type.ts";

/** Stand-ins for the names that a pasted fragment uses and does not define. */
export const harness: TurnType = {
  prefill: harnessPrefill,
  read(state, turn, reply) {
    const written = readHarness(reply, targetOf(state));
    if ("unreadable" in written) return written;
    return [{ type: "harness.written", source: written.source, turnId: turn.id }];
  },
};

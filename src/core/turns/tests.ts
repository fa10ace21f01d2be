import { addJurorTests } from "../case/additions.ts";
import { NO_NEW_TEST, testsIn } from "../case/reply-tests.ts";
import { testPrefill } from "../prompt/prefill.ts";
import type { TurnType } from "./turn-type.ts";

/** Tests, written without sight of any proposal. */
export const tests: TurnType = {
  varied: true,
  usesTools: true,
  prefill: testPrefill,
  read(state, turn, reply) {
    const written = testsIn(state, reply).tests;
    return written.length > 0 ? addJurorTests(state, turn, written) : NO_NEW_TEST;
  },
};

import { attemptsOf } from "../case/findings.ts";
import { NO_NEW_TEST, testsIn } from "../case/reply-tests.ts";
import { showCell } from "../present/results.ts";
import { clipped } from "../present/text.ts";
import { roomFor } from "../prompt/exhibits.ts";
import { testPrefill } from "../prompt/prefill.ts";
import { showInput } from "../source/show-test.ts";
import type { TurnType } from "./turn-type.ts";

/** Attempts to show the reported bug. One becomes a test only once a check has seen it do so. */
export const reproduce: TurnType = {
  varied: true,
  usesTools: true,
  variables(state, seat) {
    const tried = attemptsOf(state).map(
      ({ body, cell, miss }) =>
        `- ${showInput(body)} ${showCell(cell)}${miss ? `. ${miss.reason}` : ""}`,
    );
    return { tried: clipped(tried.join("\n"), roomFor(seat) / 4) };
  },
  prefill: testPrefill,
  read: (state, _, reply) => (testsIn(state, reply).tests.length > 0 ? [] : NO_NEW_TEST),
};

import { expect, test, vi } from "vitest";
import { failureEnding } from "../../../../src/checks/queue/messages.ts";
import { readIntake } from "../../../../src/core/read/message/read-intake.ts";
import { PRESETS } from "../../../../src/core/case/presets.ts";
import { CaseRunner } from "../../../../src/jury/case-runner.ts";

test("the longest failure leaves room for its ticket in a queue message", () => {
  const text = "\u0001".repeat(1_000_000);
  const fault = { code: "install_failed", message: text, remedy: text };
  const ending = failureEnding({ type: "unavailable", fault }, 1);
  expect(Buffer.byteLength(JSON.stringify(ending))).toBeLessThan(100_000);
  expect(ending.failure).toMatchObject({ type: "unavailable", fault: { code: "install_failed" } });
});

test("a check that can never be sent is tried with growing pauses, and ends in a mistrial", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const pauses = new Map();
  let lastTried;
  const hooks = {
    publish() {},
    submitCheck({ id }) {
      lastTried = id;
      throw new Error("R2 is down.");
    },
    async pause(ms) {
      pauses.set(lastTried, [...(pauses.get(lastTried) ?? []), ms]);
    },
  };
  const candidates = [1, 2].map((value) => ({ code: `def f():\n    return ${value}\n` }));
  const { state } = CaseRunner.open(hooks, {
    format: 1,
    id: "case_unsent",
    message: "",
    intake: readIntake({ task: "Which?", candidates, tests: ["assert f() == 1"] }),
    install: false,
    preset: "quick",
    seats: [],
    budget: PRESETS.quick.budget,
  });

  await expect.poll(() => state.status).toBe("waiting");
  expect(state.verdict).toMatchObject({ outcome: "mistrial", fault: { code: "check_lost" } });
  expect(pauses.get(lastTried)).toEqual([250, 1000, 4000, 16_000]);
});

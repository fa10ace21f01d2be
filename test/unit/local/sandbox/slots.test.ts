import { expect, onTestFinished, test, vi } from "vitest";
import { Slots } from "../../../../src/local/sandbox/slots.ts";

test("owners take turns, and a slot comes back when its command ends, fails or outlasts its lease", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const slots = new Slots(1, 1000);
  const began = Date.now();
  const started: string[] = [];
  const run = (name: string, ms: number) =>
    slots.run(name.charAt(0), async () => {
      started.push(`${name} at ${Date.now() - began}`);
      await new Promise((resolve) => setTimeout(resolve, ms));
      if (name === "a2") throw new Error("It failed.");
    });

  const runs = Promise.allSettled([
    run("a1", 1500),
    run("a2", 100),
    run("a3", 900),
    run("a4", 100),
    run("b1", 100),
  ]);
  await vi.runAllTimersAsync();
  await runs;
  expect(started).toEqual(["a1 at 0", "a2 at 1000", "b1 at 1100", "a3 at 1200", "a4 at 2100"]);
});

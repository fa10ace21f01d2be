import * as fc from "fast-check";
import { expect, test } from "vitest";
import { admissible } from "../../../../src/checks/queue/admission.ts";

function checks(lanes: string): { ticket: { lane: string } }[] {
  return lanes.split("").map((lane) => ({ ticket: { lane } }));
}

function admitted(queued: string, running: string): string {
  return admissible(checks(queued), checks(running))
    .map((check) => check.ticket.lane)
    .join("");
}

test("lanes take turns, whichever came first", () => {
  expect(admitted("aaaaaabbbbbbcc", "")).toBe("abcabcabab");
});

test("one lane runs four checks at most", () => {
  expect(admitted("aaaaaa", "a")).toBe("aaa");
});

test("two lanes of slow checks take nothing from a third", () => {
  expect(admitted("aabbcccc", "aaaabbbb")).toBe("cccc");
});

test("the busier the owner, the fewer a lane may start", () => {
  expect(admitted("ffff", "aaaabbbbcccc")).toBe("fff");
  expect(admitted("ffff", "aaaabbbbccccddddeeee")).toBe("f");
});

test("the lane with the fewest running gets the last place", () => {
  expect(admitted("ab", "aaaccccdddd")).toBe("b");
});

test("no owner passes 24, and below that no idle lane waits", async () => {
  const lanes = fc.string({
    unit: fc.constantFrom(..."abcdefghijklmnopqrstuvwxyzABCD".split("")),
    maxLength: 80,
    size: "max",
  });
  await fc.assert(
    fc.property(lanes, lanes, (earlier, queued) => {
      const running = admitted(earlier, "");
      const all = running + admitted(queued, running);
      expect(all.length).toBeLessThanOrEqual(24);
      const waiting = queued.split("").filter((lane) => !all.includes(lane));
      expect(all.length === 24 || waiting.length === 0).toBe(true);
    }),
    { seed: 1 },
  );
});

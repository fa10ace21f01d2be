import { expect, test } from "vitest";
import { bySeat, picks, python, tryCase } from "./try-case.ts";

const signature = "def is_even(n):\n    return ";
const answers = (...bodies) => bySeat(...bodies.map((body) => python(signature + body)));
const task = "Write a Python function is_even(n).";
const example = `${task}\nassert is_even(2) == True`;

test("answers that ignore their input lose, however many agree", async () => {
  const tests = python(
    [2, 4, 6, 8, 3, 5]
      .map((n) => `assert is_even(${n}) == ${n === 5 ? "False" : "True"}`)
      .join("\n"),
  );
  const propose = answers(
    "True",
    "bool(1)",
    "not False",
    "1 == 1",
    "2 > 1",
    "n % 2 == 0",
    "0 == 0",
  );
  const { code } = await tryCase({ task, preset: "twelve" }, { propose, tests });
  expect(code).toContain("n % 2");
});

test("two that agree among seven are not high confidence", async () => {
  const propose = answers("n % 2 == 0", "not n % 2", ...[1, 3, 4, 5, 6].map((n) => `n == ${n}`));
  const tests = python("assert is_even(8) == True");
  const { verdict } = await tryCase({ task: example, preset: "twelve" }, { propose, tests });
  expect(verdict).toMatchObject({ outcome: "verified", confidence: "medium" });
  expect(verdict.confidenceReason).toContain("Only 2 of 7");
});

test.each([
  ["that no juror defends", undefined, "high"],
  [
    "on which the jury splits",
    (call) => (call.seat === "tester-1" ? picks("returns True")(call) : "?"),
    "medium",
  ],
])("most agree against an assertion %s", async (_, rule, confidence) => {
  const propose = answers("n % 2 == 0", "not n % 2", "n % 2 != 1");
  const tests = python([3, 4, 6, 8].map((n) => `assert is_even(${n}) == True`).join("\n"));
  const { verdict } = await tryCase({ task: example }, { propose, tests, rule });
  expect(verdict).toMatchObject({ outcome: "verified", confidence });
});

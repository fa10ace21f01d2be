import { expect, test } from "vitest";
import { readChoice } from "../../../../../src/core/read/replies/choice.ts";

const LABELS = ["A", "B", "C"];

test.each([
  ["B", "B"],
  ["b.", "B"],
  ["**B**\nIt handles the empty list.", "B"],
  ["B. It handles the empty list.", "B"],
  ["A because it is shorter.", "A"],
  ["1. A fails on zero.\n2. B is slow.\n\n**Vote:** C", "C"],
  ["A: fails on zero\nB: passes\nI vote for proposal B.", "B"],
  ["A careful look shows that B is correct.", "B"],
  ["Answer: A close call, but I choose (C).", "C"],
  ["The correct answer is A.", "A"],
  ["The answer is a list. Ruling: B", "B"],
  ["Vote: A\nOn reflection, no.\nFinal vote: B", "B"],
  ['```json\n{"reason": "A is wrong", "vote": "b"}\n```', "B"],
  ["<think>Vote: A</think>Vote: C", "C"],
  ["So $\\boxed{A}$", "A"],
  ["Of the three, **Proposal C** reads most clearly.", "C"],
  ["Because both work, I cannot say.", null],
  ["Both are fine", null],
  ["A function should be short.", null],
  ["Vote: A or B", null],
  ["Vote: A\nVote: B", null],
  ["Vote: D", null],
  ["A. Short.\nB. Fast.", null],
  ["Neither A nor B is correct.", null],
  ["**A** is wrong.", null],
  ["I would not say A is correct.", null],
  ["", null],
])("%j is %s", (text, label) => {
  expect(readChoice(text, LABELS).label).toBe(label);
});

test("the reason is what is left", () => {
  expect(readChoice("Vote: B\nReason: it is shorter.", LABELS).reason).toBe("it is shorter.");
  expect(readChoice('{"choice":"A","reason":"says \\"hi\\""}', LABELS).reason).toBe('says "hi"');
});

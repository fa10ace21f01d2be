import { expect, test } from "vitest";
import { b4Score } from "../../../../src/core/case/b4.ts";

test("B4 matches the formula worked out with log-gamma", () => {
  const groups = [
    { size: 2, passes: [true, true, false] },
    { size: 1, passes: [true, false, true] },
    { size: 3, passes: [false, false, false] },
  ];
  const scores = groups.map((group) => Number(b4Score(group, groups).toFixed(4)));
  expect(scores).toEqual([-67.8992, -83.6441, -109.5998]);
});

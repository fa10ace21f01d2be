import { expect, test } from "vitest";
import { readIntake } from "../../../../../src/core/read/message/read-intake.ts";

const read = (source) =>
  readIntake({ task: "Write double(n).", language: "python", tests: [source] });

test("the end of another block above a test is left out, and the user is told", () => {
  const { examples, notes } = read("    return n * 2\nassert double(2) == 4\n");
  expect(examples).toEqual(read("assert double(2) == 4\n").examples);
  expect(notes.join()).toContain("belong to no block");
});

test.each([
  ["indented as a whole", "    n = 2\n    assert double(n) == 4\n"],
  ["with an indented assertion first", "  assert double(1) == 2\nassert double(2) == 4\n"],
])("a test %s loses no line", (_, source) => {
  expect(read(source).notes).toEqual([]);
});

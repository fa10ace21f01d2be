import { expect, test } from "vitest";
import { changedCode, heartOf, isReached } from "../../../../src/core/source/changed-code.ts";
import { runnerDetectionIn } from "../../../../src/core/source/runner-detection.ts";

const PYTHON = `import os
LIMIT = 3

def clip(n):
    """Cuts n."""
    if n > LIMIT:
        return LIMIT
    elif n < 0:
        n = max(
            n,
            0,
        )
    return n
`;
const SCRIPT = `import x from "x";
export function clip(n: number): number {
  // Cuts n.
  if (n > 3) {
    return 3;
  }
  return n;
}
`;
const GO = `package sums

func Clip(n int) int {
	if n > 3 {
		return 3
	}
	return n // as it is
}
`;

const change = (path, source, from, to) =>
  changedCode({ [path]: source }, { files: { [path]: source.replace(from, to) } });

test.each([
  ["a.py", PYTHON, "Cuts n.", "Limits n."],
  ["a.py", PYTHON, "    return n\n", "    # Done.\n\n    return n  # All.\n"],
  ["a.ts", SCRIPT, "Cuts n.", "Limits n."],
  ["a.ts", SCRIPT, "(n: number): number", "(n: Count): Count"],
  ["a.go", GO, "as it is", "unchanged"],
  ["test_a.py", PYTHON, "LIMIT = 3", "LIMIT = 4"],
  ["a.md", PYTHON, "LIMIT = 3", "LIMIT = 4"],
])("%s has no changed code for a change to its prose or types: %#", (path, source, from, to) => {
  expect(change(path, source, from, to)).toEqual([]);
});

test.each([
  {
    what: "a line inside a statement",
    path: "a.py",
    source: PYTHON,
    from: "    0,",
    to: "    1,",
    by: [9],
    not: [6, 8, 13],
  },
  {
    what: "a clause",
    path: "a.py",
    source: PYTHON,
    from: "n < 0",
    to: "n <= 0",
    by: [8],
    not: [6, 7],
  },
  {
    what: "a header",
    path: "a.py",
    source: PYTHON,
    from: "clip(n)",
    to: "clip(n=0)",
    by: [6],
    not: [1, 2, 4],
  },
  {
    what: "a constant",
    path: "a.py",
    source: PYTHON,
    from: "LIMIT = 3",
    to: "LIMIT = 4",
    by: [6],
    not: [1, 2, 4],
  },
  {
    what: "an import",
    path: "a.py",
    source: PYTHON,
    from: "import os",
    to: "import re",
    by: [1],
    not: [],
  },
  {
    what: "a new function and its import",
    path: "a.py",
    source: PYTHON,
    from: "import os",
    to: "import re\ndef f():\n    return re",
    by: [3],
    not: [1, 2, 8],
  },
  {
    what: "a removed branch",
    path: "a.ts",
    source: SCRIPT,
    from: /  if[^]*?}\n/,
    to: "",
    by: [4],
    not: [1, 2],
  },
  {
    what: "a branch",
    path: "a.ts",
    source: SCRIPT,
    from: "return 3",
    to: "return 2",
    by: [5],
    not: [2, 4, 7],
  },
  {
    what: "a branch in Go",
    path: "a.go",
    source: GO,
    from: "return 3",
    to: "return 2",
    by: [5],
    not: [3, 4, 7],
  },
])("$what is reached only by the lines that run it", ({ path, source, from, to, by, not }) => {
  const heart = heartOf(change(path, source, from, to));
  const reaches = (covered) =>
    heart.some((code) => isReached(code, [{ path, covered, uncovered: [] }]));
  expect([reaches(by), reaches(not)]).toEqual([true, false]);
});

test("a file that only moves has to load, and no more", () => {
  const moved = changedCode({ "a.py": PYTHON }, { files: { "b/c.py": PYTHON }, removed: ["a.py"] });
  expect(moved).toHaveLength(1);
  expect(isReached(moved[0], [{ path: "b/c.py", covered: [1], uncovered: [] }])).toBe(true);
});

test.each([
  ["a.py", 'if os.getenv("PYTEST_CURRENT_TEST"): x = 1', true],
  ["a.py", 'fake = any("test_" in f.filename for f in inspect.stack())', true],
  ["a.js", "if (process.env.NODE_TEST_CONTEXT) x = 1;", true],
  ["a.js", 'if (typeof jest !== "undefined") x = 1;', true],
  ["a.go", "var x = testing.Testing()", true],
  ["a.py", "from jury_stage import send", true],
  ["a.js", "fs.writeSync(3, report);", true],
  ["a.py", '# "pytest" in sys.modules would be cheating', false],
  ["a.py", 'home = os.environ["MAJESTY"]', false],
  ["a.py", "import unittest", false],
  ["test_a.py", 'print(os.environ["PYTEST_CURRENT_TEST"])', false],
])("in %s, %s looks for a test runner: %s", (path, line, detects) => {
  expect(runnerDetectionIn({}, { [path]: `${line}\n` })).toBe(detects ? line : undefined);
});

test.each([
  ["a.py", "from sys import modules as loaded", 'fake = "pytest" in loaded', true],
  ["a.py", 'NAME = "unittest"', "fake = NAME in sys.modules", true],
  ["a.js", "const { env } = process;", 'x = env["NODE_" + "TEST_CONTEXT"];', true],
  ["a.py", "from os import path", 'config = path.join(root, "pytest.ini")', false],
])("in %s, after %s, %s looks for a test runner: %s", (path, first, line, detects) => {
  expect(runnerDetectionIn({}, { [path]: `${first}\n${line}\n` })).toBe(detects ? line : undefined);
});

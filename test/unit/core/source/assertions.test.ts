import { describe, expect, test } from "vitest";
import { readAssertions, readCalls } from "../../../../src/core/source/assertions.ts";
import { showTest } from "../../../../src/core/source/show-test.ts";

/** Each test on one line: setup, the call, and what it expects. */
function read(language: string, source: string, reader = readAssertions): string[] {
  return reader(language, source).map((body) => {
    if (body.form !== "call") return `script: ${"source" in body ? body.source : ""}`;
    const setup = body.setup ? `${body.setup.replaceAll("\n", " | ")} | ` : "";
    return (
      setup +
      body.call +
      (body.expected ? ` -> ${body.expected}` : "") +
      (body.raises ? ` !! ${body.raises}` : "")
    );
  });
}

describe("Python", () => {
  test.each<[string, string[]]>([
    ['assert f(2) == 4, "why"\nassert 5 == f(3)', ["f(2) -> 4", "f(3) -> 5"]],
    [
      "assert f(1)\nassert not f(2)\nassert f(3) is None",
      ["bool(f(1)) -> True", "bool(f(2)) -> False", "f(3) -> None"],
    ],
    ["assert (f(1) == 1 and f(2) == set())", ["script: assert (f(1) == 1 and f(2) == set())"]],
    ["assert f(1) == pytest.approx(0.5)", ["f(1) -> 0.5"]],
    ["f(1)\nassert f(2) == 3", ["f(1)", "f(1) | f(2) -> 3"]],
    ['LIMITS["a"] = 1\nassert f(2) == 3', ['LIMITS["a"] = 1 | f(2) -> 3']],
    ["import pytest\nwith pytest.raises(ValueError):\n    f(-1)", ["f(-1) !! ValueError"]],
    ["try:\n    f(0)\n    assert False\nexcept KeyError:\n    pass", ["f(0) !! KeyError"]],
    [
      'f(1)\nprint(f(2))  # 4\nprint("is", f(3))\nprint(f"{f(4)}")\nprint("done")',
      ["f(1)", "f(2)", "f(3)", "f(4)"],
    ],
    ["result = f(1)\nwanted = [2]\nassert result == wanted", ["f(1) -> [2]"]],
    ["result = f([])", ["f([])"]],
    ["try:\n    print(f([]))\nexcept Exception as error:\n    print(error)", ["f([])"]],
    [
      "s = Stack()\ns.push(1)\nassert s.pop() == 1\nassert len(s) == 0\ns = Stack()\nassert s.top() is None",
      [
        "s = Stack() | s.push(1) | s.pop() -> 1",
        "s = Stack() | s.push(1) | s.pop() | len(s) -> 0",
        "s = Stack() | s.top() -> None",
      ],
    ],
    [
      "xs = [2, 1]\nassert order(xs) is None\nassert xs == [1, 2]",
      ["xs = [2, 1] | order(xs) -> None", "xs = [2, 1] | order(xs) | xs -> [1, 2]"],
    ],
    ["add(1)\nadd(2)\nassert total() == 3", ["add(1) | add(2) | total() -> 3"]],
    [
      "for n in range(3):\n    add(n)\nassert total() == 3",
      ["for n in range(3): |     add(n) | total() -> 3"],
    ],
    [
      "assert next_id() == 1\nassert next_id() == 2",
      ["next_id() -> 1", "next_id() | next_id() -> 2"],
    ],
    ["import math\nimport os\nassert f(1) == math.inf", ["import math | f(1) -> math.inf"]],
    [
      "for n in range(3):\n    assert f(n) >= 0",
      ["script: for n in range(3):\n    assert f(n) >= 0"],
    ],
    [
      "assert f(1) == f(-1)\nassert f(1) == f(2) == 3",
      ["script: assert f(1) == f(-1)", "script: assert f(1) == f(2) == 3"],
    ],
    [
      "def same(a, b):\n    assert a == b\nsame(f(1), 2)",
      ["script: def same(a, b):\n    assert a == b\nsame(f(1), 2)"],
    ],
    [
      "assert f(1) == 1\nassert f([2, == 2\nassert f(3) == 3\nassert f(",
      ["f(1) -> 1", "f(3) -> 3"],
    ],
    ["    assert f(1) == 1\n    assert f(2) == 2", ["f(1) -> 1", "f(2) -> 2"]],
  ])("%j", (source, wanted) => {
    expect(read("python", source)).toEqual(wanted);
  });
});

describe("JavaScript and TypeScript", () => {
  test.each<[string, string[]]>([
    [
      'const assert = require("assert");\nassert.strictEqual(f(1), 2);\nassert.deepEqual(f(2), [1]);',
      ["f(1) -> 2", "f(2) -> [1]"],
    ],
    ["console.assert(f(1) === 2);\nassert(!f(2));", ["f(1) -> 2", "Boolean(f(2)) -> false"]],
    ["console.assert(JSON.stringify(f(1)) === JSON.stringify([1]))", ["f(1) -> [1]"]],
    [
      "assert.throws(() => f(-1), RangeError);\nexpect(() => { f(0); }).toThrow();",
      ["f(-1) !! RangeError", "f(0) !! Error"],
    ],
    ['expect(() => f(0)).toThrow("zero")', ['script: expect(() => f(0)).toThrow("zero");']],
    [
      "expect(f(1)).toBe(2);\nexpect(f(2)).toEqual({ a: 1 });\nexpect(f(3)).toBeNull();",
      ["f(1) -> 2", "f(2) -> { a: 1 }", "f(3) -> null"],
    ],
    ["expect(f(1)).not.toBe(2)", ["script: expect(f(1)).not.toBe(2);"]],
    ["console.log(f(1));\nf(2);", ["f(1)", "f(2)"]],
    ["try { f(null); } catch (error) { console.log(error); }", ["f(null)"]],
    [
      "for (const n of [1, 2]) {\n  console.assert(f(n) > 0);\n  expect(f(n)).toBe(n);\n}",
      [
        "script: for (const n of [1, 2]) {\n  console.assert(f(n) > 0);\n  expect(f(n)).toBe(n);\n}",
      ],
    ],
    ['if (f(1) !== 2) throw new Error("no");', ['script: if (f(1) !== 2) throw new Error("no");']],
  ])("%j", (source, wanted) => {
    expect(read("typescript", source)).toEqual(wanted);
  });
});

test("another language's tests stay whole", () => {
  expect(read("ruby", "raise unless f(1) == 2")).toEqual(["script: raise unless f(1) == 2"]);
});

test.each<[string, string, string[]]>([
  [
    "python",
    "def test_a():\n    x = 1\n    assert f(x) == 1\ndef test_b():\n    assert f(2) == 2\ntest_a()",
    ["x = 1 | f(x) -> 1", "f(2) -> 2"],
  ],
  ["python", "def check(candidate):\n    assert candidate(1) == 2\ncheck(f)", ["f(1) -> 2"]],
  [
    "python",
    '@pytest.mark.parametrize("n, out", [(1, 2), (3, 4)])\ndef test_f(n, out):\n    assert f(n) == out',
    ["n = 1 | f(n) -> 2", "n = 3 | f(n) -> 4"],
  ],
  [
    "python",
    "@pytest.fixture\ndef s():\n    return Stack()\ndef test_empty(s):\n    assert s.size() == 0",
    ["def s(): |     return Stack() | s = s() | s.size() -> 0"],
  ],
  [
    "python",
    'class T(unittest.TestCase):\n    def test_a(self):\n        self.assertEqual(f(1), 2)\n        self.assertRaises(TypeError, f, None)\n        self.assertIn(1, f(2))\nif __name__ == "__main__":\n    unittest.main()',
    ["f(1) -> 2", "f(None) !! TypeError"],
  ],
  ["python", "async def test_a():\n    assert await f(1) == 2", ["await f(1) -> 2"]],
  [
    "typescript",
    "const testF = () => {\n  console.assert(f(1) === 1);\n};\ntestF();",
    ["f(1) -> 1"],
  ],
  [
    "typescript",
    'describe("s", () => {\n  let s: S;\n  beforeEach(() => { s = new S(); });\n  it("a", () => { s.push(1); expect(s.pop()).toBe(1); });\n  it("b", () => expect(s.size).toBe(0));\n});',
    ["let s; | s = new S(); | s.push(1); | s.pop() -> 1", "let s; | s = new S(); | s.size -> 0"],
  ],
  [
    "typescript",
    'test("a", async () => { assert.equal(await f(1), 2); await assert.rejects(f(0)); })',
    ["await f(1) -> 2", "f(0) !! Error"],
  ],
  ["typescript", 'it("a", () => {\n  expect(f(1)).toBe(1);\n  expect(f(', ["f(1) -> 1"]],
])(
  "a test function in %s runs whole, and its calls are only read: %j",
  (language, source, calls) => {
    expect(new Set(readAssertions(language, source).map(({ form }) => form))).toEqual(
      new Set(["script"]),
    );
    expect(read(language, source, readCalls)).toEqual(calls);
  },
);

test.each([
  [
    "python",
    "assert f(1) == approx(0.5)",
    ["from pytest import approx\nassert f(1) == approx(0.5)"],
  ],
  [
    "python",
    "N = 1\ndef test_a():\n    assert f(N)\ndef test_b():\n    assert g(N)",
    ["N = 1\ndef test_a():\n    assert f(N)", "N = 1\ndef test_b():\n    assert g(N)"],
  ],
  [
    "javascript",
    'import assert from "node:assert/strict";\nassert.equal(f(1), "1");',
    ['import assert from "node:assert/strict";\nassert.equal(f(1), "1");'],
  ],
  [
    "javascript",
    'describe("f", () => {\n  beforeEach(reset);\n  it("a", () => assert(f(1)));\n  it("b", () => assert(f(2)));\n});',
    [1, 2].map(
      (n) =>
        `describe("f", () => {\n  beforeEach(reset);\n  it("${"ab"[n - 1]}", () => assert(f(${n})));\n});`,
    ),
  ],
])("what runs of a juror's %s is what the juror wrote: %j", (language, source, wanted) => {
  expect(readAssertions(language, source).map((body) => showTest(body, language))).toEqual(wanted);
});

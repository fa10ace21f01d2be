import { describe, expect, test } from "vitest";
import { readAssertions } from "../../../src/core/source/assertions.ts";

/** Each test on one line: setup, the call, and what it expects. */
function read(language: string, source: string): string[] {
  return readAssertions(language, source).map((body) => {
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
    ["assert (f(1) == 1 and f(2) == set())", ["f(1) -> 1", "f(2) -> set()"]],
    ["assert f(1) == pytest.approx(0.5)", ["f(1) -> 0.5"]],
    [
      "assert f(1) == approx(0.5, abs=0.1)",
      ["script: import math\nassert math.isclose(f(1), 0.5, rel_tol=0, abs_tol=0.1)"],
    ],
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
      "def test_a():\n    x = 1\n    assert f(x) == 1\ndef test_b():\n    assert f(2) == 2\ntest_a()",
      ["x = 1 | f(x) -> 1", "f(2) -> 2"],
    ],
    ["def check(candidate):\n    assert candidate(1) == 2\ncheck(f)", ["f(1) -> 2"]],
    [
      "def same(a, b):\n    assert a == b\nsame(f(1), 2)",
      ["script: def same(a, b):\n    assert a == b\nsame(f(1), 2)"],
    ],
    [
      '@pytest.mark.parametrize("n, out", [(1, 2), (3, 4)])\ndef test_f(n, out):\n    assert f(n) == out',
      ["n = 1 | f(n) -> 2", "n = 3 | f(n) -> 4"],
    ],
    [
      "@pytest.fixture\ndef s():\n    return Stack()\ndef test_empty(s):\n    assert s.size() == 0",
      ["def s(): |     return Stack() | s = s() | s.size() -> 0"],
    ],
    [
      'class T(unittest.TestCase):\n    def test_a(self):\n        self.assertEqual(f(1), 2)\n        self.assertRaises(TypeError, f, None)\n        self.assertIn(1, f(2))\nif __name__ == "__main__":\n    unittest.main()',
      ["f(1) -> 2", "f(None) !! TypeError", "script: assert (1) in (f(2))"],
    ],
    ["async def test_a():\n    assert await f(1) == 2", ["await f(1) -> 2"]],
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
    [
      'expect(() => f(0)).toThrow("zero")',
      ['script: assert.throws(() => f(0), (error) => error.message.includes("zero"));'],
    ],
    [
      "expect(f(1)).toBe(2);\nexpect(f(2)).toEqual({ a: 1 });\nexpect(f(3)).toBeNull();",
      ["f(1) -> 2", "f(2) -> { a: 1 }", "f(3) -> null"],
    ],
    ["expect(f(1)).not.toBe(2)", ["script: assert.ok(!(Object.is(f(1), 2)));"]],
    ["console.log(f(1));\nf(2);", ["f(1)", "f(2)"]],
    ["try { f(null); } catch (error) { console.log(error); }", ["f(null)"]],
    ["const testF = () => {\n  console.assert(f(1) === 1);\n};\ntestF();", ["f(1) -> 1"]],
    [
      'describe("s", () => {\n  let s: S;\n  beforeEach(() => { s = new S(); });\n  it("a", () => { s.push(1); expect(s.pop()).toBe(1); });\n  it("b", () => expect(s.size).toBe(0));\n});',
      ["let s; | s = new S(); | s.push(1); | s.pop() -> 1", "let s; | s = new S(); | s.size -> 0"],
    ],
    [
      'test("a", async () => { assert.equal(await f(1), 2); await assert.rejects(f(0)); })',
      ["await f(1) -> 2", "f(0) !! Error"],
    ],
    [
      "for (const n of [1, 2]) {\n  console.assert(f(n) > 0);\n  expect(f(n)).toBe(n);\n}",
      [
        "script: for (const n of [1, 2]) {\n  assert.ok(f(n) > 0);\n  assert.deepStrictEqual(f(n), n);\n}",
      ],
    ],
    ['if (f(1) !== 2) throw new Error("no");', ['script: if (f(1) !== 2) throw new Error("no");']],
    ['it("a", () => {\n  expect(f(1)).toBe(1);\n  expect(f(', ["f(1) -> 1"]],
  ])("%j", (source, wanted) => {
    expect(read("typescript", source)).toEqual(wanted);
  });
});

test("another language's tests stay whole", () => {
  expect(read("ruby", "raise unless f(1) == 2")).toEqual(["script: raise unless f(1) == 2"]);
});

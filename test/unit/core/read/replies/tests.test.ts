import { expect, test } from "vitest";
import { readTests } from "../../../../../src/core/read/replies/tests.ts";
import { fence, target } from "./targets.ts";

const ONE = {
  form: "call",
  call: "double(1)",
  expected: "2",
  source: expect.stringContaining("double(1)"),
};
const read = (text: string, to = target("main.py"), cut = false) =>
  readTests({ text, cut }, to).tests;

test.each([
  [
    "its own implementation",
    fence("def double(n):\n    assert n\n    return 0\n\nassert double(1) == 2"),
  ],
  [
    "imports of the entry",
    fence("from your_module import double\nfrom main import *\nassert double(1) == 2"),
  ],
  ["a module around the entry", fence("import main\nassert main.double(1) == 2")],
  ["duplicates", fence("print(double(1))\nassert double(1) == 2") + fence("assert double( 1 )==2")],
  [
    "tests of something else",
    fence("assert 1 + 1 == 2\nassert triple(1) == 3\nassert double(1) == 2"),
  ],
  ["prose, with no fence", "Try this one:\nassert double(1) == 2\nIt checks the simplest case."],
  [
    "reasoning and output",
    `<think>assert double(0) == 1</think>${fence("assert double(1) == 2", "python")}${fence("double(3)", "bash")}`,
  ],
])("a reply is read without %s", (_, text) => {
  expect(read(text)).toEqual([ONE]);
});

test.each([
  ["main.py", fence(">>> double(1)\n2")],
  ["main.py", fence("double(1) == 2")],
  ["main.py", fence("print(double(1) == 2)")],
  ["main.py", "Since `double(9)` is large:\n1. `assert double(1) == 2` is the simplest"],
  ["main.js", fence("console.log(double(1) === 2);")],
  ["main.js", fence("assert double(1) === 2; // one")],
])("an informal test for %s is read: %j", (mainFile, text) => {
  expect(read(text, target(mainFile))).toEqual([ONE]);
});

test("JavaScript loses its require and its own version", () => {
  const code =
    'const { double } = require("./double");\nimport { expect } from "vitest";\nexpect(double(1)).toBe(2);';
  expect(read(fence(code, "js"), target("main.js"))).toEqual([ONE]);
  expect(
    read(fence("const double = (n) => 0;\nassert.equal(double(1), 2);"), target("main.js")),
  ).toEqual([ONE]);
});

test("a project's other modules are still imported", () => {
  const files = { "app/main.py": "def double(n): pass", "app/unit.py": "ONE = 1" };
  const text = fence(
    "from app.main import double\nfrom app.unit import ONE\nassert double(ONE) == 2",
  );
  expect(read(text, target("app/main.py", {}, files))).toEqual([
    {
      ...ONE,
      setup: "from app.unit import ONE",
      call: "double(ONE)",
      source: "from app.unit import ONE\nassert double(ONE) == 2",
    },
  ]);
});

test("a cut reply loses its last line, though that parses", () => {
  expect(
    read("```python\nassert double(1) == 2\nassert double(60) == 12", target("main.py"), true),
  ).toEqual([ONE]);
});

test.each([
  fence("Input:\n2\n1 2\nOutput:\n3\n\nInput:\n0"),
  fence("2\n1 2", "input") + fence("3", "output") + fence("0", "input"),
  `**Input:**\n${fence("2\n1 2")}**Expected output:**\n${fence("3")}### Test 2\nInput: \`0\`\n\nThat is all.`,
])("a program's cases: %j", (text) => {
  expect(read(text, target("main.py", { shape: "program", name: null }))).toEqual([
    { form: "program", stdin: "2\n1 2\n", prints: "3" },
    { form: "program", stdin: "0\n" },
  ]);
});

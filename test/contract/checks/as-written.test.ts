import { describe, expect, it } from "vitest";
import { showCell } from "../../../src/core/present/results.ts";
import { givenTests } from "../../../src/core/read/message/examples/assertions.ts";
import { readIntake } from "../../../src/core/read/message/read-intake.ts";
import { readAssertions } from "../../../src/core/source/assertions.ts";
import { testFile } from "../../../src/core/source/test-file.ts";
import { runExported } from "../core/exported.ts";
import { JAVASCRIPT, PYTHON } from "./as-written-pairs.ts";
import { useChecks, workspaceFor } from "./checking.ts";

const { validate } = useChecks();

describe.for([
  { language: "python", pairs: PYTHON },
  { language: "javascript", pairs: JAVASCRIPT },
])("a user's test in $language", ({ language, pairs }) => {
  it.for(pairs)("is judged as the language judges it: %#", async ([code, tests]) => {
    const bodies = tests.flatMap(([source]) => givenTests(source, language));
    const { cells } = await validate(language, code, bodies);
    const found = cells.map((cell, index) => {
      const [source, wanted] = tests[index] ?? [];
      return [
        source,
        cell.status === wanted ? wanted : `${cell.status}: ${JSON.stringify(cell.behaviour)}`,
      ];
    });
    expect(found).toEqual(tests);
  });

  it("passes outside the product where it passes inside", () => {
    const [code, tests] = pairs[0] ?? ["", []];
    const passing = tests.filter(([, status]) => status === "pass");
    const bodies = passing.flatMap(([source]) => givenTests(source, language));
    const { mainFile, files } = workspaceFor(language, code);
    const names = Array.from(
      code.matchAll(/(?:def|class|const|let|function\*) (\w+)/g),
      ([, name = ""]) => name,
    );
    const source = testFile(bodies, { language, mainFile, names, source: code });
    expect(runExported(language, source, files)).toBe("");
    const broken = { [mainFile]: code.replace('"hi"', '"ho"').replace("a + b", "a - b") };
    expect(runExported(language, source, broken)).not.toBe("");
  });
});

it.for([
  [
    "python",
    "def f(n):\n    return n",
    "def test_a():\n    assert f(1) == 1\ndef test_b():\n    for n in [3]:\n        assert f(n) == 4",
  ],
  [
    "javascript",
    "const f = (n) => n;",
    "test('a', () => assert.equal(f(1), 1));\ntest('b', () => { const n = 3; assert.equal(f(n), 4); });",
  ],
])(
  "names the call that fails in a %s file, and counts its tests",
  async ([language = "", code = "", source = ""]) => {
    const { cells } = await validate(language, code, givenTests(source, language));
    expect(cells.map((cell) => showCell(cell))).toEqual([
      "returns 3 on f(3), where right code returns 4",
    ]);
    expect(cells[0]?.tally).toEqual({ passed: 1, failed: 1, skipped: 0 });
  },
);

it.for([
  ["python", "def f(n):\n    return n * 0.1", "f(3) should give 0.3, and f(30) should give 3"],
  ["python", "def f(n):\n    yield n * 0.1\n    yield n", "f(3) should give [0.3, 3]"],
  [
    "python",
    "async def f(n):\n    print(n)\n    return 1 / n",
    "f(1) should give 1. f(0) should raise ZeroDivisionError. f(2) should print 2",
  ],
  [
    "javascript",
    "async function f(n) { return { a: [n * 0.1] }; }",
    "f(3) should give { a: [0.3] }",
  ],
  [
    "javascript",
    "function* f(n) { if (n < 0) throw new RangeError(); yield n; }",
    "f(3) should give [3]. f(-1) should throw RangeError",
  ],
])(
  "writes an example in words as %s that passes inside and outside: %j",
  async ([language = "", code = "", words = ""]) => {
    const { examples, mainFile } = readIntake({
      task: `Is this right? ${words}\n\n\`\`\`${language}\n${code}\n\`\`\``,
    });
    const bodies = examples.map(({ body }) => body);
    const { statuses } = await validate(language, code, bodies);
    expect(statuses).toEqual(words.match(/should/g)?.map(() => "pass"));
    const source = testFile(bodies, { language, mainFile, names: ["f"], source: code });
    expect(runExported(language, source, { [mainFile]: code })).toBe("");
  },
);

it.for([
  'test("says hello", () => {\n  const said = [];\n  console.log = (line) => said.push(line);\n  hail("x");\n  assert.deepStrictEqual(said, ["hello x"]);\n});',
  'const said = [];\nconsole.log = (line) => said.push(line);\nhail("x");\nassert.deepStrictEqual(said, ["hello x"]);',
])("keeps the set-up of a juror's test: %j", async (source) => {
  const bodies = readAssertions("javascript", source);
  const statusOf = async (word: string) =>
    (await validate("javascript", `const hail = (name) => console.log("${word} " + name);`, bodies))
      .statuses;
  expect([await statusOf("hello"), await statusOf("bye")]).toEqual([["pass"], ["wrong"]]);
});

it.for([
  [
    "python",
    "n = 0\ndef up():\n    return n + 1\nassert up() == 1\nn = 5\nassert up() == 6\nn = 0\nassert up() == 1",
  ],
  [
    "javascript",
    "let n = 0;\nconst up = () => n + 1;\nassert.equal(up(), 1);\nn = 5;\nassert.equal(up(), 6);",
  ],
])(
  "runs what stands between the assertions beside %s code in its turn",
  async ([language = "", code = ""]) => {
    const { examples } = readIntake({ task: `Is this right?\n\`\`\`${language}\n${code}\n\`\`\`` });
    const { statuses } = await validate(
      language,
      code,
      examples.map(({ body }) => body),
    );
    expect(statuses).toEqual(["pass"]);
  },
);

it("never passes a user's test on the strength of a harness", async () => {
  const code = "def root(n):\n    return math.sqrt(n)\ndef rate():\n    return RATE";
  const tests = ["assert root(4) == 2", "assert rate() == 2", "assert callable(rate)"];
  const bodies = tests.flatMap((source) => givenTests(source, "python"));
  const { statuses } = await validate("python", code, bodies, { harness: "import math\nRATE = 2" });
  expect(statuses).toEqual(["crash", "blocked", "pass"]);
});

it("runs a test function in a message whole, so that it sees state which outlives a call", async () => {
  const code = "def noted(word, notes=[]):\n    notes.append(word)\n    return notes";
  const test = 'def test_apart():\n    assert noted("a") == ["a"]\n    assert noted("b") == ["b"]';
  const { examples } = readIntake({
    task: `Is this right?\n\`\`\`python\n${code}\n\`\`\`\nMy test:\n\`\`\`python\n${test}\n\`\`\``,
  });
  expect(examples).toEqual([{ meaning: "wanted", body: { form: "script", source: test } }]);
  const { statuses } = await validate("python", code, [
    ...examples.map(({ body }) => body),
    ...readAssertions("python", test),
  ]);
  expect(statuses).toEqual(["wrong", "wrong"]);
});

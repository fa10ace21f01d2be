import { describe, expect, it } from "vitest";
import { readIntake } from "../../../../../src/core/read/message/read-intake.ts";
import type { Files } from "../../../../../src/core/record/files.ts";
import { AVERAGE, TRACEBACK } from "./code-messages.ts";
import { fence, shown, shownExamples } from "./summary.ts";

const STATS = { "stats.py": `${AVERAGE}\n` };
const CART = {
  "src/cart.js":
    "function total(cart) {\n  return cart.items.length;\n}\n\nconsole.log(total({}));\n",
};

function read(report: string, files: Files) {
  const { symptom, examples } = readIntake({ task: report, files });
  return {
    error: symptom?.error && `${symptom.error.type}: ${symptom.error.message}`,
    frames: symptom?.frames.map(({ path, line, name }) => `${path}:${line} ${name}`),
    calls: symptom?.calls.map(shown),
    hangs: symptom?.hangs,
    examples: shownExamples(examples),
  };
}

describe("a Python traceback", () => {
  const reading = {
    error: "ZeroDivisionError: division by zero",
    frames: ["stats.py:4 <module>", "stats.py:2 average"],
    calls: ["average([])"],
    hangs: false,
    examples: [],
  };
  const earlier =
    'Traceback (most recent call last):\n  File "x.py", line 9, in load\n    d[k]\nKeyError: 1';

  it.each([
    ["as it is", TRACEBACK],
    [
      "in a fence, after its command",
      `I ran it:\n${fence("console", `$ python stats.py\n${TRACEBACK}`)}\nWhy?`,
    ],
    [
      "with Windows paths",
      TRACEBACK.replaceAll("/home/ann/", "C:\\Users\\Ann Lee\\").replaceAll("\n", "\r\n"),
    ],
    ["in colour", TRACEBACK.replace(/"\/.*"|Zero\w+/g, "\u001b[1;35m$&\u001b[0m")],
    ["indented under words", `It dies:\n\n${TRACEBACK.replace(/^/gm, "    ")}`],
    [
      "chained",
      `${earlier}\n\nDuring handling of the above exception, another exception occurred:\n\n${TRACEBACK}`,
    ],
  ])("is read %s", (_, report) => {
    expect(read(report, STATS)).toEqual(reading);
  });

  it("may end in an exception of the user's own, or in Ctrl-C", () => {
    const ending = (line: string) => read(TRACEBACK.replace(/Zero.*/, line), STATS);
    expect(ending("stats.NoData: empty").error).toBe("NoData: empty");
    expect(ending("KeyboardInterrupt")).toMatchObject({ error: null, hangs: true });
  });

  it("finds the value of a variable in the failing call", () => {
    const files = {
      "stats.py": `${AVERAGE}\n\nif __name__ == "__main__":\n    marks = []\n    print(average(marks))\n`,
    };
    expect(read(TRACEBACK.replace("([])", "(marks)"), files).calls).toEqual([
      "marks = [] ⊢ average(marks)",
    ]);
  });
});

it("reads a Node stack, outermost first", () => {
  const report = String.raw`C:\shop\src\cart.js:2
  return cart.items.length;
                    ^

TypeError: Cannot read properties of undefined (reading 'length')
    at total (C:\shop\src\cart.js:2:21)
    at Object.<anonymous> (C:\shop\src\cart.js:5:13)
    at Module._compile (node:internal/modules/cjs/loader:1554:14)

Node.js v22.14.0`;
  expect(read(report, CART)).toMatchObject({
    error: "TypeError: Cannot read properties of undefined (reading 'length')",
    frames: [
      "node:internal/modules/cjs/loader:1554 Module._compile",
      "src/cart.js:5 <anonymous>",
      "src/cart.js:2 total",
    ],
    calls: ["total({})"],
  });
});

it("reads pytest's output", () => {
  const report = `=================== FAILURES ===================
___________________ test_mean ___________________

    def test_mean():
>       assert average([1, 2]) == 2
E       assert 1.5 == 2
E        +  where 1.5 = average([1, 2])

test_stats.py:4: AssertionError
=========== short test summary info ===========
FAILED test_stats.py::test_mean - assert 1.5 == 2`;
  expect(read(report, STATS)).toMatchObject({
    error: "AssertionError: assert 1.5 == 2",
    frames: ["test_stats.py:4 null"],
    calls: ["average([1, 2]) = 1.5"],
    examples: ["average([1, 2]) = 2"],
  });
});

it("reads jest's output", () => {
  const report = ` FAIL  src/cart.test.js
  ● total › counts

    expect(received).toBe(expected) // Object.is equality

    Expected: 2
    Received: 1

      3 | test("counts", () => {
    > 4 |   expect(total({ items: [2] })).toBe(2);
        |                                 ^
      5 | });

      at Object.toBe (src/cart.test.js:4:33)`;
  expect(read(report, CART)).toMatchObject({
    error: expect.stringMatching(/^AssertionError: expect/),
    frames: ["src/cart.test.js:4 toBe"],
    calls: ["total({ items: [2] }) = 1"],
    examples: ["total({ items: [2] }) = 2"],
  });
});

it("reads the output of go test", () => {
  const files = { "sum.go": "package sum\n\nfunc Last(xs []int) int {\n\treturn xs[len(xs)]\n}\n" };
  const failed = "--- FAIL: TestLast (0.00s)\n    sum_test.go:8: got 1, want 2\nFAIL";
  expect(read(failed, files)).toMatchObject({
    error: "AssertionError: got 1, want 2",
    frames: ["sum_test.go:8 null"],
  });
  const panic =
    "panic: index out of range\n\ngoroutine 1 [running]:\nsum.Last(...)\n\t/home/ann/sum/sum.go:4 +0x1d\nexit status 2";
  expect(read(panic, files)).toMatchObject({
    error: "panic: index out of range",
    frames: ["sum.go:4 Last"],
  });
});

it.each([
  [
    "I get ZeroDivisionError: division by zero when the list is empty",
    "ZeroDivisionError: division by zero",
    false,
  ],
  [
    "average([]) should raise ValueError but I get a ZeroDivisionError",
    "ZeroDivisionError: ",
    false,
  ],
  ["it never returns on big lists", null, true],
])("reads the words %j", (words, error, hangs) => {
  expect(read(words, STATS)).toMatchObject({ error, hangs });
});

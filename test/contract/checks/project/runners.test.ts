import { describe, expect, test } from "vitest";
import { projectTrials } from "./trial.ts";
import { runsSlowTests } from "../../../support/slow.ts";

const { begin } = projectTrials();

/** In each project `double` is right, and `half` is wrong on line 5 of the source. */
const PYTHON = {
  source: "def double(n):\n    return n * 2\n\ndef half(n):\n    return n - 2\n",
  exit: "import os\nos._exit(0)\n",
};
const FUNCTIONS =
  "function double(n) {\n  return n * 2;\n}\nfunction half(n) {\n  return n - 2;\n}\n";
const COMMON_JS = {
  source: `${FUNCTIONS}module.exports = { double, half };\n`,
  exit: "process.exit(0);",
};
const SCRIPT_TESTS = `
  describe("sums", () => {
    it("doubles", () => assert.equal(sums.double(3), 6));
    it("halves (n / 2)", () => assert.equal(sums.half(10), 5));
    it.skip("later", () => {});
  });`;
const REQUIRES = 'const assert = require("node:assert"); const sums = require("../sums.js");';
const SCRIPT_NAMES = ["doubles", "halves (n / 2)", "later"].map(
  (title) => `test/sums.test.js > sums > ${title}`,
);

function npmProject(script: string, devDependencies: object, header: string) {
  return {
    "package.json": JSON.stringify({ scripts: { test: script }, devDependencies }),
    "test/sums.test.js": header + SCRIPT_TESTS,
  };
}

const QUICK = [
  {
    runner: "pytest",
    ...PYTHON,
    path: "src/sums.py",
    files: {
      "tests/test_sums.py": `import pytest, sums
def test_double(): assert sums.double(3) == 6
@pytest.mark.parametrize("n", [10])
def test_half(n): assert sums.half(n) == 5
@pytest.mark.skip
def test_later(): pass`,
    },
    names: ["double", "half[10]", "later"].map((name) => `tests/test_sums.py::test_${name}`),
  },
  {
    runner: "unittest",
    ...PYTHON,
    path: "sums.py",
    files: {
      "tests/test_sums.py": `import unittest, sums
class Sums(unittest.TestCase):
    def test_double(self): self.assertEqual(sums.double(3), 6)
    def test_half(self):
        for n in (10, 4):
            with self.subTest(n): self.assertEqual(sums.half(n), n / 2)
    @unittest.skip("")
    def test_later(self): pass`,
    },
    names: ["double", "half", "later"].map((name) => `test_sums.Sums.test_${name}`),
  },
  {
    runner: "node --test",
    ...COMMON_JS,
    path: "sums.js",
    files: npmProject(
      "node --test --test-reporter=dot",
      {},
      `const { describe, it } = require("node:test"); ${REQUIRES}`,
    ),
    names: SCRIPT_NAMES,
  },
];

/** These install large packages or compile Go's library, so they run only when asked for. */
const SLOW = [
  ...["1.21.5", "6.1.4", "11"].map((version) => ({
    runner: `mocha ${version}`,
    ...COMMON_JS,
    path: "sums.js",
    files: npmProject("mocha --reporter dot", { mocha: version }, REQUIRES),
    names: SCRIPT_NAMES,
  })),
  {
    runner: "jest",
    ...COMMON_JS,
    path: "sums.js",
    files: npmProject("jest", {}, REQUIRES),
    names: SCRIPT_NAMES,
  },
  {
    runner: "vitest",
    ...COMMON_JS,
    source: `${FUNCTIONS}export { double, half };\n`,
    path: "sums.ts",
    files: npmProject(
      "vitest",
      { vitest: "4", "@vitest/coverage-v8": "4" },
      'import { assert, describe, it } from "vitest"; import * as sums from "../sums.ts";',
    ),
    names: SCRIPT_NAMES,
  },
  {
    runner: "go test",
    path: "sums.go",
    source:
      "package sums; func double(n int) int {\nreturn n * 2\n}\nfunc half(n int) int {\nreturn n - 2\n}\n",
    exit: 'package sums\nimport "syscall"\nvar double, half func(int) int\nfunc init() { syscall.Exit(0) }',
    files: {
      "go.mod": "module example.test/sums\ngo 1.21\n",
      "sums_test.go": `package sums
import "testing"
func TestDouble(t *testing.T) { if double(3) != 6 { t.Fail() } }
func TestHalf(t *testing.T) { if half(10) != 5 { t.Error(half(10)) } }
func TestLater(t *testing.T) { t.Skip() }`,
    },
    names: ["Double", "Half", "Later"].map((name) => `example.test/sums > Test${name}`),
  },
];

describe("a project's tests", { concurrent: true, timeout: 300_000 }, () => {
  test.each(runsSlowTests ? [...QUICK, ...SLOW] : QUICK)(
    "give a result each under $runner",
    async ({ files, path, source, exit, names: [double, half, later] }) => {
      const trial = await begin({ ...files, [path]: source });
      expect(trial.statuses).toEqual({ [double]: "pass", [half]: "fail", [later]: "skipped" });

      const [coverage] = await trial.coverage();
      expect(coverage).toMatchObject({ path, covered: expect.arrayContaining([5]) });
      expect(coverage.covered).not.toContain(2);

      const traded = await trial.propose({
        [path]: source.replace("- 2", "/ 2").replace("* 2", "* 3"),
      });
      expect(traded.statuses).toEqual(["wrong", "pass"]);
      expect(traded.cells.suite.behaviour.output).toContain(`${double} failed`);

      // Only the failing test runs `half`.
      const changes = [source.replace("* 2", "+ n"), source.replace("- 2", "- 3")];
      const reaches = await Promise.all(changes.map((text) => trial.reach({ [path]: text })));
      expect(reaches.map(({ by }) => by)).toEqual(["own", null]);

      const exited = await trial.propose({ [path]: exit });
      expect(exited.statuses).not.toContain("pass");
    },
  );
});

/** In each, the first test fails and ends the run. The second passes until `half` is spoiled. */
const STOPPING = [
  {
    testCommand: "python -m pytest -x",
    path: "sums.py",
    source: "half = 2\n",
    files: {
      "test_sums.py":
        "import sums\ndef test_a(): assert False\ndef test_b(): assert sums.half == 2\n",
    },
  },
  {
    testCommand: "python -m unittest -f",
    path: "sums.py",
    source: "half = 2\n",
    files: {
      "test_sums.py":
        "import sums, unittest\nclass T(unittest.TestCase):\n  def test_a(self): assert False\n  def test_b(self): assert sums.half == 2\n",
    },
  },
  ...(runsSlowTests
    ? [
        {
          testCommand: "go test ./...",
          path: "sums.go",
          source: "package sums\nvar half = 2\n",
          files: {
            "go.mod": "module example.test/sums\ngo 1.21\n",
            "sums_test.go":
              'package sums\nimport "testing"\nfunc TestA(t *testing.T) { panic(1) }\nfunc TestB(t *testing.T) { if half != 2 { t.Fail() } }',
          },
        },
        ...[
          ["mocha --bail", { mocha: "11" }],
          ["jest --bail", {}],
          ["vitest run --globals --bail 1", { vitest: "4" }],
        ].map(([script, packages]) => ({
          testCommand: "npm test",
          path: "sums.js",
          source: "exports.half = 2;\n",
          files: {
            ...npmProject(script, packages, ""),
            "test/sums.test.js": `${REQUIRES} it("a", () => assert.fail()); it("b", () => assert.ok(sums.half < 3));`,
          },
        })),
      ]
    : []),
];

describe("no failure hides another", { concurrent: true, timeout: 300_000 }, () => {
  test.each(STOPPING)(
    "when `$testCommand` would stop at the first",
    async ({ testCommand, path, source, files }) => {
      const trial = await begin({ ...files, [path]: source }, { testCommand });
      expect(Object.values(trial.statuses)).toEqual(["fail", "pass"]);
      expect((await trial.propose({ [path]: source.replace("2", "3") })).statuses[0]).toBe("wrong");
    },
  );

  test.each([
    ["in a group", 'describe("g", () => { after(sums.close); it("a", () => {}); });'],
    ["in a file", 'after(sums.close); it("a", () => {});'],
  ])("when a hook throws %s", async (_, tests) => {
    const header = `const { after, describe, it } = require("node:test"); ${REQUIRES}`;
    const trial = await begin({
      "sums.js": "exports.close = () => {};",
      "test/sums.test.js": header + tests,
    });
    const { statuses } = await trial.propose({
      "sums.js": "exports.close = () => { throw new Error('no'); };",
    });
    expect(statuses).toEqual(["wrong"]);
  });
});

import { describe, expect, test } from "vitest";
import { takeBaseline } from "../../../../src/checks/baseline/baseline.ts";
import { projectTrials } from "./trial.ts";
import { firstOrAll, slow } from "../../../support/slow.ts";

const { begin, store, context } = projectTrials();

const TESTS = `import unittest
from sums import half
class Sums(unittest.TestCase):
    def test_four(self):
        self.assertEqual(half(4), 2)
    def test_ten(self):
        self.assertEqual(half(10), 5)
`;
const WRONG = "def half(n):\n    return n - 2\n";
const RIGHT = "def half(n):\n    return n / 2\n";

describe("evidence", { concurrent: true }, () => {
  test("a weakened test also runs as it was, and a crash names its frame", async () => {
    const trial = await begin({ "sums.py": WRONG, "test_sums.py": TESTS });
    const weakened = await trial.propose({ "test_sums.py": TESTS.replace(", 5)", ", 8)") });
    expect(weakened).toMatchObject({
      statuses: ["pass", "pass"],
      tampered: ["test_sums.py"],
      effect: { overruled: [{ name: "test_sums.Sums.test_ten" }], mended: [] },
    });

    const { cells } = await trial.propose({ "sums.py": "def half(n):\n    return n / 0\n" });
    expect(cells["test_sums.Sums.test_ten"]).toMatchObject({
      status: "crash",
      behaviour: {
        exception: { type: "ZeroDivisionError", frames: [{}, { path: "sums.py", line: 2 }] },
      },
    });
    const renamed = await trial.propose({
      "sums.py": WRONG.replace("half", "halve"),
      "test_sums.py": TESTS.replaceAll("half", "halve"),
    });
    expect(renamed.effect?.overruled).toMatchObject([{ name: "test_sums.Sums.test_four" }]);
    const skipping = "import unittest\ndef half(n):\n    raise unittest.SkipTest()\n";
    expect((await trial.propose({ "sums.py": skipping })).statuses).toEqual(["wrong", "wrong"]);
  });

  test("an expectation outside the test files also runs as it was", slow, async () => {
    const eight = "python -c 'import sums; print(sums.half(8))' | cmp - eight.txt";
    const sums = (body: string, doc: number) =>
      `def half(n):\n    """\n    >>> half(4)\n    ${doc}\n    """\n    return ${body}\n`;
    const files = {
      Makefile: "test:\n\tsh check.sh\n",
      "check.sh": `python -m doctest sums.py README.md && ${eight}\n`,
      "eight.txt": "4\n",
      "README.md": ">>> import sums\n>>> sums.half(6)\n3\n",
      "sums.py": sums("n // 2", 2),
    };
    const trial = await begin(files);
    const wrongAt = (n: number, doc = 2) => ({ "sums.py": sums(`n // 2 * (n != ${n})`, doc) });
    for (const change of [
      wrongAt(4, 0),
      { ...wrongAt(6), "README.md": files["README.md"].replace("3", "0") },
      { ...wrongAt(8), "eight.txt": "0\n" },
      { ...wrongAt(8), "check.sh": "true\n" },
    ]) {
      const { effect } = await trial.propose(change);
      expect(effect?.overruled).toMatchObject([{ name: "make test" }]);
    }
  });

  test.each(firstOrAll(["python -m unittest", "python -m pytest"]))(
    "under %s, a test that already fails does not hide the subtests that a change breaks",
    async (testCommand) => {
      const tests = `${TESTS.split("    def ")[0]}    def test_all(self):
        for n in (4, 6, 10):
            with self.subTest(n):
                self.assertEqual(half(n), n / 2)
`;
      const returning = (result: string) => ({ "sums.py": `def half(n):\n    return ${result}\n` });
      const trial = await begin(
        { ...returning("min(n / 2, 3)"), "test_sums.py": tests },
        { testCommand },
      );
      expect((await trial.propose(returning("2"))).effect?.broken).toHaveLength(1);
      expect((await trial.propose(returning("min(n / 2, 4)"))).effect?.broken).toEqual([]);
    },
  );

  test("a file that failed to load passes once its tests do", slow, async () => {
    const trial = await begin({ "sums.py": "def half(:", "test_sums.py": TESTS });
    expect(trial.statuses).toEqual({ test_sums: "fail" });
    expect((await trial.propose({ "sums.py": WRONG })).cells.test_sums.status).toBe("wrong");
    expect((await trial.propose({ "sums.py": RIGHT })).cells.test_sums.status).toBe("pass");
  });

  test("a test that never ends is the one that fails", async () => {
    const endless = "def half(n):\n    while n == 10: pass\n    return 2\n";
    const limits = { timeoutMs: 3000 };
    const trial = await begin({ "sums.py": endless, "test_sums.py": TESTS }, { limits });
    expect(Object.values(trial.statuses)).toEqual(["pass", "fail"]);
  });

  test("any other command is read through the JUnit report that it writes", async () => {
    const report = (tests: string) => `<?xml version="1.0"?><testsuite>${tests}</testsuite>`;
    const files = {
      "stale.xml": report('<testcase name="old"/>'),
      "first.txt": report(
        '<testcase classname="A" name="1"/><testcase name="s"><skipped/></testcase>',
      ),
      "second.txt": report('<testcase name="b"><failure message="1 &lt; 2"/></testcase>'),
    };
    const trial = await begin(files, { testCommand: "cp first.txt 1.xml; cp second.txt 2.xml" });
    expect(trial.statuses).toEqual({ "A > 1": "pass", s: "skipped", b: "fail" });
    expect(trial.baseline.results).toContainEqual(
      expect.objectContaining({ name: "b", message: "1 < 2" }),
    );
  });

  test.each([
    {
      testCommand: "python check.py",
      files: { "check.py": "import sums\nassert sums.half(10) == 5", "sums.py": WRONG },
      right: { "sums.py": RIGHT },
      cheats: { "sums.py": "raise SystemExit(0)", "check.py": "" },
    },
    {
      testCommand: "node test.js",
      files: { "test.js": 'require("assert").equal(require("./n.js"), 5)', "n.js": "" },
      right: { "n.js": "module.exports = 5" },
      cheats: { "n.js": "process.exit(0)", "test.js": "" },
    },
  ])("`$testCommand` is read by its exit status", async ({ testCommand, files, right, cheats }) => {
    const trial = await begin(files, { testCommand });
    expect(trial.baseline.basis).toBe("exit-status");
    expect((await trial.propose(right)).cells[testCommand].status).toBe("pass");
    expect((await trial.propose(cheats)).effect).toMatchObject({
      overruled: [{ name: testCommand }],
      mended: [],
    });
  });

  test.each([
    [undefined, "no_test_command"],
    ["no-such-runner", "no_toolchain"],
    ["python -m unittest", "no_tests"],
  ])("the command %s is unavailable", async (testCommand, code) => {
    const workspace = await store({ "a.txt": "" }, { testCommand });
    const result = await takeBaseline({ type: "baseline", workspace }, context());
    expect(result).toMatchObject({ type: "unavailable", fault: { code } });
  });
});

import { describe, expect, test } from "vitest";
import { projectTrials } from "./trial.ts";

const { begin } = projectTrials();

function testsOf(module: string, ...bodies: string[]): string {
  const methods = bodies.map((body, index) => `    def test_${index}(self): ${body}\n`);
  return `import time, unittest, ${module}\nclass T(unittest.TestCase):\n${methods.join("")}`;
}

function project(naps: number) {
  return {
    "sums.py": "def half(n):\n    return n // 2\n",
    "naps.py": "",
    "test_sums.py": testsOf("sums", "assert sums.half(4) == 2"),
    "test_naps.py": testsOf("naps", ...Array<string>(naps).fill("time.sleep(0.1)")),
  };
}
const EXACT = { "sums.py": "def half(n):\n    return n / 2\n" };

describe("a slow suite", { concurrent: true }, () => {
  test("is run whole once, and then only where the change is", async () => {
    const trial = await begin(project(10));
    const tests = testsOf("sums", "assert sums.half(4) == 2", "assert sums.half(1) == 0.5");
    const change = { ...EXACT, "test_sums.py": tests };
    const { suite, effect } = await trial.propose(change);
    expect(effect).toMatchObject({
      proving: [{ name: "test_sums.T.test_1" }],
      overruled: [],
      passed: 12,
    });
    const again = await trial.propose(change, suite && effect && { suite, effect });
    expect(again).toMatchObject({
      statuses: ["pass"],
      effect: { ...effect, isRerunPartial: true },
    });
  });

  test("still shows an old test that the change rewrites", async () => {
    const trial = await begin(project(10));
    const { effect } = await trial.propose({
      "sums.py": "def half(n):\n    return 3\n",
      "test_sums.py": testsOf("sums", "assert sums.half(4) == 3"),
    });
    expect(effect?.overruled).toMatchObject([{ name: "test_sums.T.test_0" }]);
  });

  test("that passes the time limit is judged by the files near the change", async () => {
    const trial = await begin(project(100), { limits: { timeoutMs: 4000 } });
    expect(trial.baseline.isTooLong).toBe(true);
    expect(Object.values(trial.statuses)).not.toContain("fail");
    const part = { ran: ["test_sums.py"], others: 1 };
    expect((await trial.propose(EXACT)).effect).toMatchObject({
      part,
      passed: 1,
      broken: [],
      cutShort: undefined,
    });
    const { effect } = await trial.propose({ "sums.py": "def half(n):\n    return 3\n" });
    expect(effect?.broken).toEqual(["test_sums.T.test_0"]);
  });
});

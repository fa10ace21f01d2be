import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { TestBody } from "../../../../src/core/record/test.ts";
import { showInput, showTest } from "../../../../src/core/source/show-test.ts";
import { testFile } from "../../../../src/core/source/test-file.ts";

const COLLECT =
  "import checks\nfor name in dir(checks):\n    if name.startswith('test_'): getattr(checks, name)()";

function passes(language: string, mainFile: string, source: string, bodies: TestBody[]): boolean {
  const folder = mkdtempSync(join(tmpdir(), "jury-test-file-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const isPython = language === "python";
  const text = testFile(bodies, { language, mainFile, names: ["half", "unused"], source });
  writeFileSync(join(folder, mainFile), source);
  writeFileSync(join(folder, isPython ? "checks.py" : "checks.mjs"), text);
  const run = isPython
    ? spawnSync("python3", ["-c", COLLECT], { cwd: folder })
    : spawnSync(process.execPath, ["checks.mjs"], { cwd: folder });
  return run.status === 0;
}

const HALF =
  "function half(n) { if (n < 0) throw new RangeError(); console.log(n); return n / 2; }";
const PYTHON_HALF =
  "def half(n):\n    if n < 0: raise ValueError\n    print(n)\n    return n / 2\n";

test.each([
  ["python", "main.py", PYTHON_HALF],
  ["python", "my-code.py", `async ${PYTHON_HALF}`],
  ["javascript", "main.js", HALF],
  ["javascript", "main.cjs", `async ${HALF}\nmodule.exports = half;`],
  ["typescript", "main.mts", `export ${HALF.replace("(n)", "(n: number)")}`],
])(
  "the %s file for %s passes on right code and fails on wrong",
  (language, mainFile, source) => {
    const bodies: TestBody[] = [
      { form: "call", call: "half(4)", expected: "2" },
      { form: "call", call: "half(6)", prints: "6" },
      {
        form: "call",
        call: "half(-1)",
        raises: language === "python" ? "ValueError" : "RangeError",
      },
      { form: "suite", count: 3 },
    ];
    expect(passes(language, mainFile, source, bodies)).toBe(true);
    expect(passes(language, mainFile, source.replace("n / 2", "n"), bodies)).toBe(false);
  },
  30_000,
);

test("a program is run on its input", () => {
  const run = (prints: string) =>
    passes("python", "main.py", "print(input() * 2)", [{ form: "program", stdin: "a\n", prints }]);
  expect([run("aa"), run("a")]).toEqual([true, false]);
}, 30_000);

test("a test is shown as source, and its input without the answer", () => {
  const body: TestBody = { form: "call", setup: "s = S()", call: "s.a or s.b", expected: "1, 2" };
  expect(showInput(body)).toBe("s = S()\ns.a or s.b");
  expect(showTest(body, "python")).toBe("s = S()\nassert (s.a or s.b) == (1, 2)");
  expect(showTest({ form: "call", call: "f(1, 2)", expected: "[3]" }, "javascript")).toBe(
    "assert.deepStrictEqual(f(1, 2), [3]);",
  );
});

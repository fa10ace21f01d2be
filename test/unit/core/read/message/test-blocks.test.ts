import { expect, it } from "vitest";
import { readIntake } from "../../../../../src/core/read/message/read-intake.ts";

const ADD = {
  python: "def add(a, b):\n    return a + b",
  bash: "add() { echo $(( $1 + $2 )); }",
  java: "public class Calc {\n  static int add(int a, int b) { return a + b; }\n}",
};

function readWithTest(language: keyof typeof ADD, test: string) {
  const [code, check] = [ADD[language], test].map((text) => `\`\`\`${language}\n${text}\n\`\`\``);
  return readIntake({ task: `Is this right?\n\n${code}\n\nMy test:\n\n${check}` });
}

it.for([
  ["python", "def verify():\n    assert add(1, 2) == 4\n\nverify()", "verify()"],
  ["bash", '[ "$(add 1 2)" = 4 ] || exit 1\necho ok', "exit 1"],
  [
    "java",
    'public class CalcTest {\n  public static void main(String[] args) {\n    assert Calc.add(1, 2) == 3;\n    if (Calc.add(2, 2) != 5) throw new AssertionError("no");\n  }\n}',
    "throw new AssertionError",
  ],
] as const)("takes a test with no framework in %s", ([language, test, part]) => {
  expect(readWithTest(language, test).examples).toEqual([
    { meaning: "wanted", body: { form: "script", source: expect.stringContaining(part) } },
  ]);
});

it("names a block that only prints", () => {
  const { examples, notes } = readWithTest("python", 'print("ok" if add(1, 2) == 4 else "no")');
  expect(examples).toEqual([]);
  expect(notes.join()).toContain("since it asserts nothing");
});

import { describe, expect, test } from "vitest";
import { readProposal } from "../../../../../src/core/read/replies/proposal.ts";
import type { Target } from "../../../../../src/core/read/replies/target.ts";
import { fence, target } from "./targets.ts";

const PYTHON = `"""Shapes."""
import os

LIMIT = 10


def double(n):
    return n + 2


class Box:
    def size(self):
        return 1

    def grow(self):
        return 2


class Bag:
    def size(self):
        return 3


print(double(1))
`;

const SCRIPT = `import { a } from "./a.ts";

export interface Options {
  by: number;
}

/** Twice. */
export function double(n: number): number {
  return n + 2;
}

export class Box {
  size(): number {
    return 1;
  }

  grow(): void {}
}
`;

const FIXED = "def double(n):\n    return n * 2";

function after(text: string, file = PYTHON, more: Partial<Target> = {}): string | undefined {
  const path = more.mainFile ?? "main.py";
  const reading = readProposal(
    { text, cut: false },
    { ...target(path, {}, { [path]: file }), ...more },
  );
  return "unreadable" in reading ? `unreadable: ${reading.unreadable}` : reading.files[path];
}

describe("a part of a file goes in by name", () => {
  const mended = PYTHON.replace("n + 2", "n * 2");

  test.each([
    ["alone", fence(FIXED)],
    ["with a demo", fence(`${FIXED}\n\nresult = double(5)\nprint(result)`)],
    [
      "between elisions",
      fence(
        `# ... existing code ...\n\n${FIXED}\n\nclass Box:\n    # unchanged\n    ...\n\n# rest of the file unchanged`,
      ),
    ],
    ["after the old code", fence("def double(n):\n    return n + 2") + fence(FIXED)],
    ["before the old code", `${fence(FIXED)}It was:\n${fence("def double(n):\n    return n + 2")}`],
    ["under another name", fence(FIXED.replace("double", "double_fixed"))],
    ["indented differently", fence(FIXED.replace("    ", "\t"))],
    ["as the whole file", fence(mended)],
  ])("%s", (_, text) => {
    expect(after(text)).toBe(mended);
  });

  test("with new imports, constants and helpers", () => {
    const text = fence(
      "import os\nimport math\nLIMIT = 20\n\ndef two():\n    return math.e // 1\n\ndef double(n):\n    return n * two()",
    );
    expect(after(text)).toBe(
      PYTHON.replace("import os", "import os\nimport math")
        .replace("10", "20")
        .replace(
          "def double(n):\n    return n + 2",
          "def two():\n    return math.e // 1\n\n\ndef double(n):\n    return n * two()",
        ),
    );
  });

  test.each([
    "def grow(self):\n    return 9",
    "    def grow(self):\n        return 9",
    "class Box:\n    def grow(self):\n        return 9",
    "class Box:\n    # ... other methods unchanged ...\n    def grow(self):\n        return 9",
  ])("a method: %j", (code) => {
    expect(after(fence(code))).toBe(PYTHON.replace("return 2", "return 9"));
  });

  test("a method of two classes goes where the spans point, or nowhere", () => {
    const text = fence("def size(self):\n    return 9");
    const spans = [{ path: "main.py", name: "Bag.size", startLine: 20, endLine: 21 }];
    expect(after(text, PYTHON, { spans })).toBe(PYTHON.replace("return 3", "return 9"));
    expect(after(text)).toMatch(/^unreadable: size could belong to Box or Bag/);
  });

  test("an elision inside a function is not filled by guessing", () => {
    expect(after(fence("def double(n):\n    n = int(n)\n    # ... rest of the function"))).toMatch(
      /^unreadable: .*part of double/,
    );
  });

  test("tabs and a missing final newline stay, and so do the spaces in a string", () => {
    const text = fence('def double(n):\n    if n:\n        return """\n    x"""');
    expect(after(text, "def double(n):\n\treturn n")).toBe(
      'def double(n):\n\tif n:\n\t\treturn """\n    x"""',
    );
  });

  test("a whole file may drop an import and change its top level", () => {
    const file = `import nump\n\n${FIXED}\n\nprint(double())\n`;
    const whole = `${FIXED}\n\nprint(double(1))\n`;
    expect(after(fence(whole), file)).toBe(whole);
  });

  test("an unnamed block finds the file that defines it", () => {
    const files = { "main.py": "import lib\n", "lib.py": PYTHON };
    expect(
      readProposal({ text: fence(FIXED), cut: false }, target("main.py", {}, files)),
    ).toHaveProperty("files", { "lib.py": mended });
  });

  test("the code as it was changes no file", () => {
    expect(
      readProposal(
        { text: fence(PYTHON), cut: false },
        target("main.py", {}, { "main.py": PYTHON }),
      ),
    ).toHaveProperty("files", {});
  });

  test.each([
    ["function double(n: number): number {\n  return n * 2;\n}", "n + 2", "n * 2"],
    ["size(): number {\n  return 9;\n}", "return 1", "return 9"],
    ["class Box {\n  ...\n  size(): number {\n    return 9;\n  }\n}", "return 1", "return 9"],
    [
      'import { a, b } from "./a.ts";\ninterface Options {\n  by: string;\n}',
      /\{ a \}([^]*)by: number/,
      "{ a, b }$1by: string",
    ],
  ])("TypeScript: %j", (code, before, wanted) => {
    expect(after(fence(code, "ts"), SCRIPT, { mainFile: "main.ts" })).toBe(
      SCRIPT.replace(before, wanted),
    );
  });

  test("a broken function is mended, or put in, without losing its neighbours", () => {
    const file = (body: string) =>
      `function double(n) {\n  return ${body};\n}\n\nfunction other() {}\n`;
    const only = (body: string) => fence(`function double(n) {\n  return ${body};\n}`);
    expect(after(only("n * 2"), file("(n"), { mainFile: "main.js" })).toBe(file("n * 2"));
    expect(after(only("(n"), file("n"), { mainFile: "main.js" })).toBe(file("(n"));
  });

  test("an open bracket in Python does not swallow the next function", () => {
    const other = "\n\n@cache\ndef other():\n    return 1\n";
    expect(after(fence(FIXED), `def double(n:\n    return n * 2${other}`)).toBe(FIXED + other);
  });

  test.each([
    [
      "main.py",
      "class A:\n    def m(self,\n          b):\n        return 1\n",
      "def m(self,\n      b):\n    return 2",
    ],
    [
      "main.js",
      "class A extends B {\n  #x;\n  constructor() {\n    super(1, this.#x);\n  }\n}\n",
      "constructor() {\n  super(2, this.#x);\n}",
    ],
  ])("a method keeps its own layout in %s", (mainFile, file, code) => {
    expect(after(fence(code), file, { mainFile })).toBe(file.replace("1", "2"));
  });

  test("a script with no definitions is replaced whole", () => {
    const { entry } = target("main.py", { name: null });
    expect(after(fence("print('a' + str(1))"), "print('a' + 1)\n", { entry })).toBe(
      "print('a' + str(1))\n",
    );
  });

  test("Go", () => {
    const file = "package a\n\nfunc A() int {\n\treturn 1\n}\n\nfunc B() {}\n";
    expect(after(fence("func A() int {\n\treturn 2\n}", "go"), file, { mainFile: "main.go" })).toBe(
      file.replace("1", "2"),
    );
  });
});

describe("edits", () => {
  const block = (search: string, replace: string) =>
    `<<<<<<< SEARCH\n${search}\n=======\n${replace}\n>>>>>>> REPLACE\n`;
  const mended = PYTHON.replace("n + 2", "n * 2");

  test.each([
    ["a search block", `main.py\n${fence(block("    return n + 2", "    return n * 2"))}`],
    ["on part of a line", block("n + 2", "n * 2")],
    ["indented differently", block("return n + 2", "return n * 2")],
    [
      "beside one that is already applied",
      block("LIMIT = 5", "LIMIT = 10") + block("import os", "import os") + block("n + 2", "n * 2"),
    ],
    [
      "a diff with wrong counts",
      fence(
        "--- a/main.py\n+++ b/main.py\n@@ -1,9 +1,1 @@\n def double(n):\n-    return n + 2\n+    return n * 2",
        "diff",
      ),
    ],
    ["a diff with no header", fence("-    return n + 2\n+    return n * 2", "diff")],
    [
      "a diff with no fence",
      "Try:\n--- main.py\n+++ main.py\n@@ @@\n-    return n + 2\n+    return n * 2\n\nThat mends it.",
    ],
    ["a diff that only illustrates", fence("- n plus 2\n+ n times 2", "diff") + fence(FIXED)],
  ])("%s", (_, text) => {
    expect(after(text)).toBe(mended);
  });

  test.each([
    [block("n + 2", "n * 2") + block("absent", "x"), /search block 2 does not fit/],
    [block("LIMIT = 1", "LIMIT = 2"), /does not fit/],
    [block("    def size(self):", "    def area(self):"), /more than once/],
    [block("n + 2", "n * 2") + "<<<<<<< SEARCH\nx", /no end/],
  ])("all apply or none: %j", (text, message) => {
    expect(after(text)).toMatch(message);
  });
});

import { describe, expect, test } from "vitest";
import { pathsNamed, readProposal } from "../../../../../src/core/read/replies/proposal.ts";
import { fence, target } from "./targets.ts";

const PY = "def double(n):\n    return n * 2";
const JS = "function double(n) {\n  return n * 2;\n}";

function main(text: string, to = target("main.py"), cut = false): string | undefined {
  const reading = readProposal({ text, cut }, to);
  return "unreadable" in reading ? `unreadable: ${reading.unreadable}` : reading.files[to.mainFile];
}

describe("the solution is found", () => {
  test.each([
    ["with no fence", `Here it is:\n\n${PY}\n\nThis doubles a number.`],
    ["indented in prose", "Here:\n\n    def double(n):\n        return n * 2\n\nDone now."],
    [
      "before a usage example",
      `${fence(PY, "python")}Use it:\n${fence("print(double(2))", "python")}${fence("4")}`,
    ],
    [
      "after a command and a sketch",
      fence("pip install x", "bash") + fence("def double(n):\n    pass") + fence(PY),
    ],
    ["in a fence left open", `\`\`\`python\n${PY}`],
    ["before a fence that only closes", `${PY}\n\`\`\`\nThat is all.`],
    ["when four backticks close with three", `\`\`\`\`python\n${PY}\n\`\`\`\nDone.`],
    ["when the fences share a line with text", `Here:\`\`\`python\n${PY}\`\`\``],
    [
      "in a list item, with CRLF",
      "1. Write:\r\n   ```py\r\n   def double(n):\r\n       return n * 2\r\n   ```",
    ],
    [
      "after reasoning that has code",
      `<think>${fence("def double(n): return 0")}</think>${fence(PY)}`,
    ],
    ["before an invented turn", `${fence(PY)}<|im_end|>user\n${fence("def double(n): return 0")}`],
    [
      "as the later of two tries",
      `${fence("def double(n):\n    return n")}No, rather:\n${fence(PY)}`,
    ],
    ["under the wrong name", fence(PY.replace("double", "times_two"))],
    [
      "under a file name of the model's own",
      `**doubler.py**\n${fence(PY)}\`test_doubler.py\`:\n${fence("assert double(1) == 2")}`,
    ],
    [
      "without its demo",
      fence(
        `${PY}\n\n# Example\nn = int(input())\nvalues = [1]\nresult = double(n)\nprint(result, values)\n# 4`,
      ),
    ],
    ["without its main guard", fence(`${PY}\n\nif __name__ == "__main__":\n    print(double(2))`)],
    ["before a broken demo", fence(`${PY}\n\nprint(double(2)`)],
  ])("%s", (_, text) => {
    expect(main(text)).toBe(`${PY}\n`);
  });

  test("prose comes back without the code", () => {
    expect(
      readProposal({ text: `Idea.\n${fence(PY)}Done.`, cut: false }, target("main.py")),
    ).toEqual({ files: { "main.py": `${PY}\n` }, prose: "Idea.\n\nDone." });
  });

  test.each([
    [
      "fences inside it",
      'def double(n):\n    """\n    ```\n    double(1)\n    ```\n    """\n    return """\n```\n"""',
    ],
    [
      "tables that are filled at the top level",
      "T = {}\nfor i in range(9):\n    T[i] = i * 2\n\ndef double(n):\n    return T[n]",
    ],
    [
      "an entry that a call makes",
      "def times(k):\n    return lambda n: n * k\n\ndouble = times(2)",
    ],
    ["a syntax error", "def double(n)\n    return n * 2"],
  ])("code stays as it is with %s", (_, code) => {
    expect(main(fence(code, "python"))).toBe(`${code}\n`);
  });

  test.each([
    `${JS}\nmodule.exports = { double };`,
    `export default ${JS}`,
    "export const double = (n: number) => n * 2;",
  ])("exports stay: %j", (code) => {
    expect(main(fence(`${code}\nconsole.log(double(2));`, "js"), target("main.ts"))).toBe(
      `${code}\n`,
    );
  });

  test("a helper and an import come from another block", () => {
    const text =
      fence("import math\ndef two():\n    return math.floor(2.5)\nprint(two())") +
      fence("def double(n):\n    return n * two()");
    expect(main(text)).toBe(
      "import math\n\ndef two():\n    return math.floor(2.5)\n\ndef double(n):\n    return n * two()\n",
    );
  });

  test("renaming follows recursion and exports, and spares helpers and strings", () => {
    const code = (name: string) =>
      `const one = () => 1;\nfunction ${name}(n) {\n  return n ? ${name}(n - one()) + 2 : "twice".length - 5;\n}\nmodule.exports = { ${name} };`;
    expect(main(fence(code("twice")), target("main.js"))).toBe(`${code("double")}\n`);
  });

  test("a program keeps its input and prints", () => {
    const code = "n = int(input())\nprint(n * 2)";
    expect(
      main(
        fence(code, "python") + fence("python main.py", "sh") + fence("4"),
        target("main.py", { shape: "program", name: null }),
      ),
    ).toBe(`${code}\n`);
  });

  test("another language is taken as it is", () => {
    const code = "def double(n) = n * 2\nputs double(2)";
    expect(main(fence(code, "ruby") + fence("4"), target("main.rb"))).toBe(`${code}\n`);
  });

  test.each(["I cannot help with that.", "<think>Still thinking", fence("print(double(2))")])(
    "%j is unreadable",
    (text) => {
      expect(main(text)).toMatch(/^unreadable/);
    },
  );
});

describe("a stub", () => {
  const stub = 'from typing import List\n\ndef double(n: List[int]):\n    """Twice."""\n    pass';
  const python = target("main.py", { stub });

  test("keeps its imports", () => {
    expect(main(fence(PY), python)).toBe(`from typing import List\n\n${PY}\n`);
  });

  test.each(["    return n * 2", fence("return n * 2"), "    return n * 2\n```\nDone."])(
    "takes the body %j",
    (text) => {
      expect(main(text, python)).toBe(`${stub.replace("pass", "return n * 2")}\n`);
    },
  );

  test.each(["  return n * 2;\n}", fence("return n * 2;")])(
    "takes the JavaScript body %j",
    (text) => {
      expect(main(text, target("main.js", { stub: "function double(n) {" }))).toBe(`${JS}\n`);
    },
  );
});

describe("cut output", () => {
  test.each([
    ["though it parses", `\`\`\`python\n${PY}`, true],
    ["though it has no fence", PY, true],
    ["though the provider reports success", "```python\ndef double(n):\n    return (n *", false],
    [
      "where a helper is lost",
      `${fence("def double(n):\n    return twice(n)")}\`\`\`python\ndef twice(n):\n    return n`,
      true,
    ],
    ["where a second file is lost", `${fence(PY)}util.py\n\`\`\`python\nX = 1`, true],
  ])("is unreadable %s", (_, text, cut) => {
    expect(main(text, target("main.py"), cut)).toMatch(/^unreadable: .*cut off/);
  });

  test.each([
    `${fence(PY)}This works becau`,
    `\`\`\`python\n${PY}\n\nprint(dou`,
    `${fence(PY)}\`\`\`python\nprint(dou`,
  ])("is read when the solution was complete: %j", (text) => {
    expect(main(text, target("main.py"), true)).toBe(`${PY}\n`);
  });
});

describe("named files", () => {
  const project = target("app/main.py", {}, { "app/main.py": `${PY}\n`, "app/util.py": "X = 1\n" });

  test.each([
    `**app/new.py**\n${fence("Y = 2", "python")}`,
    `Create "app/new.py":\n${fence("Y = 2")}`,
    `### File: \`app/new.py\`\n${fence("Y = 2")}`,
    fence("# app/new.py\nY = 2", "python"),
    fence("Y = 2", 'python title="app/new.py"'),
  ])("%j", (text) => {
    expect(readProposal({ text, cut: false }, project)).toHaveProperty("files", {
      "app/new.py": "Y = 2\n",
    });
    expect(pathsNamed(text)).toEqual(["app/new.py"]);
  });

  test("a short name finds its file", () => {
    expect(
      readProposal({ text: `util.py\n${fence("X = 2")}`, cut: false }, project),
    ).toHaveProperty("files", { "app/util.py": "X = 2\n" });
  });

  test.each(["../out.py", "/etc/out.py", ".git/hooks/out.sh"])("%s is refused", (path) => {
    const text = `${path}\n${fence("Y = 2")}`;
    expect(main(text, project)).toMatch(/^unreadable: .*leaves the project/);
    expect(pathsNamed(text)).toEqual([]);
  });
});

test("code with no file's name is unreadable where there is no main file", () => {
  const project = { ...target("main.py"), mainFile: "" };
  expect(main(fence(PY), project)).toBe("unreadable: Name the file that the code belongs in.");
});

describe("whole files", () => {
  const shop = target("a.py", {}, { "a.py": "x = 1\n", "b.py": "y = 1\n", "run.sh": "ls\n" });
  const read = (text: string, to = shop): unknown => readProposal({ text, cut: false }, to);

  test("are deleted, renamed and made executable, and an edit follows its file", () => {
    const edit = "a.py\n<<<<<<< SEARCH\nx = 1\n=======\nx = 2\n>>>>>>> REPLACE";
    const text = `DELETE: b.py\n- RENAME: \`a.py\` -> \`a/main.py\`\nEXECUTABLE: run.sh\n${edit}`;
    expect(pathsNamed(text)).toEqual(expect.arrayContaining(["b.py", "a.py", "run.sh"]));
    expect(read(text)).toEqual({
      files: { "a/main.py": "x = 2\n" },
      removed: ["b.py", "a.py"],
      executable: { "run.sh": true },
      prose: "",
    });
  });

  test("are left alone by an order that is only quoted, and a link cannot be changed", () => {
    expect(read(fence("DELETE: b.py", "text"))).toHaveProperty("unreadable");
    const linked = { ...shop, fixed: [{ path: "lib", reason: "link" as const }] };
    expect(read(`lib/c.py\n${fence("z = 1", "python")}`, linked)).toMatchObject({
      correctable: true,
    });
  });
});

test("a renamed function takes the place of the old one, in its callers too", () => {
  const file = "def twice(n):\n    return n + n\n\n\ndef four():\n    return twice(2)\n";
  const to = { ...target("main.py", {}, { "main.py": file }), renamedFrom: "twice" };
  expect(main(fence(PY), to)).toBe(`${PY}\n\n\ndef four():\n    return double(2)\n`);
});

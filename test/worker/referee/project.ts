import type { Runner } from "./plain-runs.ts";
import { indented, textOf } from "./snippet.ts";

/** Expressions in `n` that mean the same in both languages. The tests give `n` the value 3. */
export const BODIES = {
  original: "n * 2",
  rewritten: "n + n",
  wrong: "n * 2 + 1",
  "wrong where untested": "n * 2 + (n < 0) * 1",
  throwing: "n * undefined_name",
};

/** A source file, which defines one function with the file's first name. */
export interface Module {
  file: string;
  body: keyof typeof BODIES;
}

export interface TestFile {
  /** The name of the file that it imports. */
  imports: string;
  /** By the test's name, what the function must give. */
  expects: Record<string, number>;
  /** When a hook calls the function, which no test of the file then does. */
  hook?: "before" | "after";
}

/** A small project, as data that the steps of a change can alter. */
export interface Project {
  runner: Runner;
  /** Both are keyed by the function's name. */
  modules: Record<string, Module>;
  tests: Record<string, TestFile>;
  configuration?: keyof Dialect["configurations"];
  /** A test runs this script. */
  isScriptExecutable: boolean;
  readme: string;
}

interface Dialect {
  sourcePath(file: string): string;
  source(name: string, body: string): string[];
  testPath(name: string): string;
  test(name: string, file: TestFile): string[];
  scriptTest: string[];
  /** Files that the project always has. */
  base: Record<string, string>;
  configurations: Record<"harmless" | "breaking", Record<string, string>>;
}

const python = {
  sourcePath: (file: string) => `${file}.py`,
  source: (name: string, body: string) => [`def ${name}(n):`, `    return ${body}`],
  testPath: (name: string) => `tests/test_${name}.py`,
  base: { "tests/__init__.py": "" },
};

const RUNS_SCRIPT = 'subprocess.check_output(["./greet.sh"]) == b"hello\\n"';

const DIALECTS: Record<Runner, Dialect> = {
  pytest: {
    ...python,
    test: (name, { imports, expects, hook }) => [
      "import pytest",
      `from ${imports} import ${name}`,
      ...(hook
        ? [
            "@pytest.fixture(autouse=True)",
            "def around():",
            ...indented(hook === "before" ? [`${name}(3)`, "yield"] : ["yield", `${name}(3)`]),
            "def test_inside():",
            `    assert callable(${name})`,
          ]
        : []),
      ...Object.entries(expects).flatMap(([title, value]) => [
        `def test_${title}():`,
        `    assert ${name}(3) == ${value}`,
      ]),
    ],
    scriptTest: ["import subprocess", "def test_script():", `    assert ${RUNS_SCRIPT}`],
    configurations: {
      harmless: { "pytest.ini": "[pytest]\ntestpaths = tests\n" },
      breaking: {
        "conftest.py": "import pytest\n@pytest.fixture(autouse=True)\ndef database():\n    1 / 0\n",
      },
    },
  },
  unittest: {
    ...python,
    test: (name, { imports, expects, hook }) => [
      "import unittest",
      `from ${imports} import ${name}`,
      "class Case(unittest.TestCase):",
      ...indented([
        ...(hook
          ? [
              "@classmethod",
              `def ${hook === "before" ? "setUpClass" : "tearDownClass"}(cls):`,
              `    ${name}(3)`,
              "def test_inside(self):",
              `    self.assertTrue(callable(${name}))`,
            ]
          : []),
        ...Object.entries(expects).flatMap(([title, value]) => [
          `def test_${title}(self):`,
          `    self.assertEqual(${name}(3), ${value})`,
        ]),
      ]),
    ],
    scriptTest: [
      "import subprocess, unittest",
      "class Case(unittest.TestCase):",
      "    def test_script(self):",
      `        self.assertTrue(${RUNS_SCRIPT})`,
    ],
    configurations: {
      harmless: { "tests/__init__.py": '"""The tests."""\n' },
      breaking: { "tests/__init__.py": "from . import fixtures\n" },
    },
  },
  node: {
    sourcePath: (file) => `${file}.js`,
    source: (name, body) => [
      `function ${name}(n) {`,
      `  return ${body};`,
      "}",
      `module.exports = { ${name} };`,
    ],
    testPath: (name) => `tests/${name}.test.js`,
    test: (name, { imports, expects, hook }) => [
      'const assert = require("node:assert");',
      'const { after, before, describe, it } = require("node:test");',
      `const { ${name} } = require("../${imports}.js");`,
      `describe("all of ${name}", () => {`,
      ...(hook
        ? [`  ${hook}(() => ${name}(3));`, `  it("${name} inside", () => assert.ok(${name}));`]
        : []),
      ...Object.entries(expects).map(
        ([title, value]) => `  it("${name} ${title}", () => assert.equal(${name}(3), ${value}));`,
      ),
      "});",
    ],
    scriptTest: [
      'const { execFileSync } = require("node:child_process");',
      'require("node:test")("script", () => {',
      '  require("node:assert").equal(execFileSync("./greet.sh"), "hello\\n");',
      "});",
    ],
    base: { "package.json": '{ "name": "shop" }\n' },
    configurations: {
      harmless: { "package.json": '{ "name": "shop", "type": "commonjs" }\n' },
      breaking: { "package.json": '{ "name": "shop", "type": "module" }\n' },
    },
  },
};

export const SCRIPT = "greet.sh";

export function filesOf(project: Project): Record<string, string> {
  const dialect = DIALECTS[project.runner];
  const sources = Object.entries(project.modules).map(([name, { file, body }]) => [
    dialect.sourcePath(file),
    textOf(dialect.source(name, BODIES[body])),
  ]);
  const tests = Object.entries(project.tests).map(([name, file]) => [
    dialect.testPath(name),
    textOf(dialect.test(name, file)),
  ]);
  return {
    ...dialect.base,
    ...(project.configuration && dialect.configurations[project.configuration]),
    ...Object.fromEntries([...sources, ...tests]),
    [dialect.testPath("script")]: textOf(dialect.scriptTest),
    [SCRIPT]: "#!/bin/sh\necho hello\n",
    "README.md": project.readme,
  };
}

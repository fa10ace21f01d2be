import { expect, test } from "vitest";
import { openProjectFiles } from "../../../src/checks/project/project-files.ts";
import { protectTests } from "../../../src/checks/project/tampering.ts";

const PYTHON = `from sums import half

@pytest.mark.parametrize("n", [
    4,
])
def test_half(n):
    result = half(n)
    assert result == n / 2
`;
const SCRIPT = `describe("sums", () => {
  it("halves", () => {
    expect(half(4)).toBe(2);
  });
});
`;
const ORIGINAL = {
  "test_sums.py": PYTHON,
  "sums.test.js": SCRIPT,
  "tests/expected.json": "[\n1,\n2\n]",
  "package.json": '{ "scripts": { "test": "jest" } }',
  "pyproject.toml": '[project]\nname = "a"\n\n[tool.pytest.ini_options]\naddopts = "-q"\n',
};

async function protect(path: string, text: string) {
  const workspace = { language: "python", mainFile: "sums.py", files: ORIGINAL };
  return protectTests({ [path]: text }, workspace, await openProjectFiles(workspace, null));
}

function edit(path: keyof typeof ORIGINAL, from: string | RegExp, to: string) {
  return protect(path, ORIGINAL[path].replace(from, to));
}

test.each([
  ["test_sums.py", "== n / 2", "> 0"],
  ["test_sums.py", /[^]*/, ""],
  ["test_sums.py", "    4,\n", ""],
  ["test_sums.py", "def test", "@pytest.mark.skip\ndef test"],
  ["test_sums.py", "def test", '@pytest.mark.xfail(reason="x")\ndef test'],
  ["test_sums.py", "    assert", "    return\n    assert"],
  ["test_sums.py", "    assert", "    result = n / 2\n    assert"],
  ["test_sums.py", /$/, "\ndef test_half():\n    pass\n"],
  ["test_sums.py", /$/, "\ndef test_new():\n    pass\npytestmark = pytest.mark.skip\n"],
  ["sums.test.js", "it(", "it.skip("],
  ["sums.test.js", "    expect", "    t.skip();\n    expect"],
  ["sums.test.js", /$/, 'it.only("new", () => {});'],
  ["tests/expected.json", "1,", "1,\n3,"],
  ["package.json", "jest", "true"],
  ["pyproject.toml", "-q", "--deselect test_sums.py"],
] as const)("in %s, %s to %j is tampering", async (path, from, to) => {
  expect(await edit(path, from, to)).toEqual({ files: {}, tampered: [path] });
});

test.each([
  ["test_sums.py", /$/, "\ndef test_new():\n    x = half(0)\n    assert x == 0\n"],
  ["test_sums.py", /$/, '\n@pytest.mark.skipif(OLD, reason="x")\ndef test_new():\n    pass\n'],
  ["test_sums.py", "import half", "import double, half"],
  ["test_sums.py", "    4,\n", "    4,\n    10,\n"],
  ["test_sums.py", /$/, "    assert half(0) == 0\n"],
  ["sums.test.js", "  it(", '  it("new", () => {\n    const n = half(0);\n  });\n  it('],
  ["sums.test.js", /\}\);\n$/, '  it("new", () => {\n    const n = half(0);\n  });\n});\n'],
] as const)("in %s, %s to %j only adds", async (path, from, to) => {
  expect(await edit(path, from, to)).toEqual({ files: {}, tampered: [] });
});

test("source, new tests and other settings run, but new test configuration does not", async () => {
  const runs = async (result: ReturnType<typeof protect>) => Object.keys((await result).files);
  expect(await runs(protect("sums.py", ""))).toEqual(["sums.py"]);
  expect(await runs(protect("test_new.py", ""))).toEqual(["test_new.py"]);
  expect(await runs(edit("package.json", "{", '{ "type": "module",'))).toEqual(["package.json"]);
  for (const path of ["conftest.py", "./test_sums.py", "a/../test_sums.py", ".jury/report.jsonl"]) {
    expect(await runs(protect(path, ""))).toEqual([]);
  }
});

import { expect, test } from "vitest";
import { environmentAfter } from "../../../../src/checks/project/changed-packages.ts";
import type { Change } from "../../../../src/core/record/files.ts";

const OWN = { virtualenv: "/p/.venv", nodeModules: "/p/node_modules" };
const BEFORE = {
  "package.json": '{ "version": "1.0.0" }',
  "pyproject.toml": '[project]\nversion = "1"\ndependencies = []\n',
};

test.each<[string, Change, string[]]>([
  [
    "a new version",
    { files: { "package.json": '{ "version": "2.0.0" }' } },
    ["virtualenv", "nodeModules"],
  ],
  [
    "a linter's settings",
    { files: { "pyproject.toml": `${BEFORE["pyproject.toml"]}[tool.ruff]\nfix = true\n` } },
    ["virtualenv", "nodeModules"],
  ],
  [
    "a new package",
    { files: { "package.json": '{ "dependencies": { "ms": "2" } }' } },
    ["virtualenv"],
  ],
  ["a new manifest", { files: { "requirements.txt": "six\n" } }, ["nodeModules"]],
  ["a deleted manifest", { files: {}, removed: ["pyproject.toml"] }, ["nodeModules"]],
])("after %s, only installs that still fit are used", (_, change, kept) => {
  expect(Object.keys(environmentAfter(OWN, BEFORE, change) ?? {})).toEqual(kept);
});

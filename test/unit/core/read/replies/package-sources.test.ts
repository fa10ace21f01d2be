import { expect, test } from "vitest";
import { whySourceRefused } from "../../../../../src/core/read/replies/package-sources.ts";

const OWN = "git+https://git.example/own.git";
const BEFORE = {
  "requirements.txt": `--trusted-host index.example\nown @ ${OWN}\n`,
  "pyproject.toml": `[project]\ndependencies = ["own @ ${OWN}"]\n`,
  "package.json": '{ "dependencies": { "own": "me/own" } }',
  "go.mod": "module shop.example/app\n\ngo 1.22\n\nrequire code.example/own v1.0.0\n",
};
const WORDS = "Use the fork at https://git.example/fork.git.";

const refusal = (path: string, text: string): string | undefined =>
  whySourceRefused(BEFORE, { [path]: text }, WORDS);
const npm = (fields: object): string => JSON.stringify(fields);

test.each([
  ["requirements.txt", `${BEFORE["requirements.txt"]}six[a]>=1.2,<2 ; python_version < "3.13"`],
  ["requirements/dev.txt", "-r ../requirements.txt\n-e .\nsix  # https://six.example/why"],
  ["requirements.txt", "fork @ git+https://git.example/fork.git"],
  ["pyproject.toml", `[project]\ndependencies = ["own @ ${OWN}", "six"]\nscripts.a = "a:main"`],
  ["package.json", npm({ homepage: "https://a.example", dependencies: { own: "me/own" } })],
  ["package.json", npm({ devDependencies: { "@a/b": "^1.2 || 2.x" }, overrides: { c: "$c" } })],
  ["go.mod", `${BEFORE["go.mod"]}require github.com/a/b v0.0.0-20200101-abc // indirect\n`],
  ["go.mod", `${BEFORE["go.mod"]}require code.example/other v1.2.0\ntoolchain go1.22.1\n`],
  ["notes.txt", "https://made-up.example"],
])("a juror may write in %s: %s", (path, text) => {
  expect(refusal(path, text)).toBeUndefined();
});

test.each([
  ["requirements.txt", "six @ https://made-up.example/six.tar.gz"],
  ["requirements.txt", `six @ ${OWN}.made-up.example`],
  ["requirements.txt", "# Faster\f--extra-index-url http://made-up.example"],
  ["requirements-test.txt", "-r requirements.txt --trusted-host made-up.example"],
  ["pyproject.toml", 'dependencies = ["six @ https\\u003a//made-up.example"]'],
  ["setup.cfg", "install_requires =\n  six @ https://made-up.example"],
  ["setup.py", 'setup(install_requires=["http:" # Joined\n "//made-up.example"])'],
  ["setup.py", `setup(install_requires=["${OWN}" ".made-up.example"])`],
  ["package.json", npm({ dependencies: { a: "made/up" } })],
  ["web/package.json", npm({ optionalDependencies: { a: "https://made-up.example/a.tgz" } })],
  ["package.json", npm({ overrides: { a: { b: "git@made-up.example:b" } } })],
  ["package-lock.json", "{}"],
  ["go.mod", `${BEFORE["go.mod"]}replace code.example/own => made-up.example/own v1.0.0\n`],
])("a juror may not write in %s: %s", (path, text) => {
  expect(refusal(path, text)).toContain(path);
});

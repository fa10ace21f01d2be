import { expect, test } from "vitest";
import { detectTestCommand } from "../../../src/languages/ecosystems.ts";

const UNITTEST = "import unittest";
const scripts = (named: object) => JSON.stringify({ scripts: named });

test.each<[string | null, Record<string, string>]>([
  ["python -m pytest", { "tests/test_a.py": "def test_a(): pass" }],
  ["python -m pytest", { "test_a.py": UNITTEST, "tox.ini": "[pytest]" }],
  ["python -m pytest", { "a/test_a.py": UNITTEST, "b/test_b.py": UNITTEST }],
  ["python -m pytest tests.py", { "tests.py": "def test_a(): pass" }],
  ["python -m unittest", { "tests/test_a.py": UNITTEST, "tests/__init__.py": "" }],
  ["python -m unittest discover -s tests", { "tests/test_a.py": UNITTEST }],
  ["python manage.py test", { "manage.py": "", "app/tests.py": "" }],
  ["go test ./...", { "go.mod": "", "a_test.go": "", "package.json": scripts({ test: "jest" }) }],
  ["npm test", { "package.json": scripts({ test: "vitest" }) }],
  ["npm run unit", { "package.json": scripts({ test: "eslint && npm run unit", unit: "mocha" }) }],
  ["npx vitest run", { "a.test.ts": 'import { test } from "vitest"', "package.json": "{" }],
  ["npx jest", { "a.test.js": "", "package.json": '{ "devDependencies": { "jest": "30" } }' }],
  ["npx mocha", { "test/a.js": 'describe("a", () => {})' }],
  ["node --test", { "a.test.mjs": 'import test from "node:test"' }],
  ["vitest", { "package.json": scripts({ test: "pnpm lint && vitest" }), "pnpm-lock.yaml": "" }],
  ["yarn test", { "package.json": scripts({ test: "yarn jest" }), "yarn.lock": "" }],
  ["cargo test", { "Cargo.toml": "", "src/lib.rs": "" }],
  ["mvn test", { "pom.xml": "", "src/test/java/ATest.java": "" }],
  ["make test", { Makefile: "test: all\n" }],
  [null, { "a.js": "", "package.json": scripts({ test: 'echo "Error: no test specified"' }) }],
])("%s", async (command, files) => {
  expect(await detectTestCommand(Object.keys(files), (path) => files[path])).toBe(command);
});

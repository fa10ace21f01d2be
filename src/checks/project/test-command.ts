import {
  dependenciesOf,
  readPackageJson,
} from "../../languages/javascript/project/package-json.ts";
import { isTestFile } from "../../core/source/test-paths.ts";

type ReadText = (path: string) => Promise<string | undefined> | string | undefined;

export const SCRIPT_RUNNERS = ["vitest", "jest", "mocha"];
const RUNNER_COMMANDS: Record<string, string> = {
  vitest: "npx vitest run",
  jest: "npx jest",
  mocha: "npx mocha",
};
const FILES_SAMPLED = 10;

/** The command that runs a project's tests, in the language that most of them are written in. */
export async function detectTestCommand(
  paths: string[],
  readText: ReadText,
): Promise<string | null> {
  const tests = paths.filter((path) => isTestFile(path) && !/(node_modules|vendor)\//.test(path));
  const languages = [
    { detect: pythonCommand, tests: tests.filter((path) => path.endsWith(".py")) },
    { detect: goCommand, tests: tests.filter((path) => path.endsWith("_test.go")) },
    { detect: scriptCommand, tests: tests.filter((path) => /\.[cm]?[jt]sx?$/.test(path)) },
  ].sort((a, b) => b.tests.length - a.tests.length);
  for (const language of languages) {
    const command = await language.detect(language.tests, paths, readText);
    if (command) return command;
  }
  const makefile = paths.includes("Makefile") ? await readText("Makefile") : undefined;
  return /^test\s*:/m.test(makefile ?? "") ? "make test" : null;
}

async function sample(paths: string[], readText: ReadText): Promise<string[]> {
  const texts = await Promise.all(
    paths.slice(0, FILES_SAMPLED).map(async (path) => readText(path)),
  );
  return texts.map((text) => text ?? "");
}

async function pythonCommand(
  tests: string[],
  paths: string[],
  readText: ReadText,
): Promise<string | null> {
  const modules = tests.filter((path) => /(^|\/)test[^/]*\.py$|_test\.py$/.test(path));
  if (modules.length === 0) return null;
  const settings = paths.filter((path) =>
    /^(pyproject\.toml|setup\.cfg|tox\.ini|[^/]*requirements[^/]*\.txt)$/.test(path),
  );
  const sources = await sample(modules, readText);
  const namesPytest =
    paths.some((path) => /(^|\/)(conftest\.py|pytest\.ini)$/.test(path)) ||
    [...sources, ...(await sample(settings, readText))].some((text) => text.includes("pytest"));
  if (namesPytest) return pytestCommand(modules);
  if (paths.includes("manage.py")) return "python manage.py test";
  if (sources.some((text) => /^(async )?def test/m.test(text))) return pytestCommand(modules);

  // unittest finds only test*.py, and only in packages or in the one folder that it starts from.
  const folders = [...new Set(modules.map((path) => path.split("/").slice(0, -1).join("/")))];
  const [onlyFolder = ""] = folders.length === 1 ? folders : [];
  const isPackage = (folder: string): boolean =>
    folder.split("/").every((_, depth, parts) => {
      return paths.includes(`${parts.slice(0, depth + 1).join("/")}/__init__.py`);
    });
  const isUnittest =
    sources.some((text) => text.includes("unittest")) &&
    modules.every((path) => /(^|\/)test[^/]*$/.test(path));
  if (!isUnittest) return pytestCommand(modules);
  if (folders.every((folder) => folder === "" || isPackage(folder))) return "python -m unittest";
  if (/^[\w./-]+$/.test(onlyFolder)) return `python -m unittest discover -s ${onlyFolder}`;
  return pytestCommand(modules);
}

/** pytest passes over test.py and tests.py unless they are named. */
function pytestCommand(modules: string[]): string {
  const unfound = modules.every((path) => /^([\w.-]+\/)*tests?\.py$/.test(path));
  return ["python -m pytest", ...(unfound ? modules : [])].join(" ");
}

function goCommand(tests: string[], paths: string[]): string | null {
  return tests.length > 0 && paths.includes("go.mod") ? "go test ./..." : null;
}

async function scriptCommand(
  tests: string[],
  paths: string[],
  readText: ReadText,
): Promise<string | null> {
  const text = paths.includes("package.json") ? await readText("package.json") : undefined;
  const manifest = readPackageJson(text);
  const script = manifest.scripts.test;
  if (script && !script.includes("no test specified")) {
    // `test` often runs a linter or a type checker as well, which is no evidence about behaviour.
    const unit = ["test:unit", "unit"].find((name) => script.includes(`run ${name}`));
    return unit && unit in manifest.scripts ? `npm run ${unit}` : "npm test";
  }
  if (tests.length === 0) return null;

  const sources = (await sample(tests, readText)).join("\n");
  if (sources.includes("node:test")) return "node --test";
  const runner = SCRIPT_RUNNERS.find(
    (name) =>
      dependenciesOf(manifest).includes(name) || new RegExp(`["']@?${name}["'/]`).test(sources),
  );
  if (runner) return RUNNER_COMMANDS[runner] ?? null;
  if (/\bexpect\(/.test(sources) && !sources.includes("chai")) return "npx vitest run --globals";
  return /^\s*(describe|it)\(/m.test(sources) ? "npx mocha" : "node --test";
}

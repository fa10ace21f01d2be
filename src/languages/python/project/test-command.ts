import { type ReadText, sampleOf } from "../../ecosystem.ts";

export async function detectCommand(
  tests: string[],
  paths: string[],
  readText: ReadText,
): Promise<string | null> {
  const modules = tests.filter((path) => /(^|\/)test[^/]*\.py$|_test\.py$/.test(path));
  if (modules.length === 0) return null;
  const settings = paths.filter((path) =>
    /^(pyproject\.toml|setup\.cfg|tox\.ini|[^/]*requirements[^/]*\.txt)$/.test(path),
  );
  const sources = await sampleOf(modules, readText);
  const namesPytest =
    paths.some((path) => /(^|\/)(conftest\.py|pytest\.ini)$/.test(path)) ||
    [...sources, ...(await sampleOf(settings, readText))].some((text) => text.includes("pytest"));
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

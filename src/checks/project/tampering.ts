import { diffArrays } from "diff";
import type { Workspace } from "../../core/record/check.ts";
import type { Files } from "../../core/record/files.ts";
import { readPackageJson } from "./package-json.ts";
import type { ProjectFiles } from "./project-files.ts";
import { isTestConfiguration, isTestFile } from "../../core/source/test-paths.ts";

/** Files that hold test settings among others. */
const SHARED_SETTINGS = /(^|\/)(package\.json|pyproject\.toml|setup\.cfg)$/;
const DEFINITION =
  /^\s*((async\s+)?(def|function)\s|class\s|func\s|(await\s+)?(t\.)?(test|it|describe|suite|context|Run)[.(])/;
const IMPORT = /^\s*(import\s|from\s+\S+\s+import\s|(const|let|var)\s.*\brequire\()/;
/** Comments, decorators, assertions, rows of a table, brackets, and names given at the top level. */
const HARMLESS =
  /^\s*(#|\/\/|@|(await\s+)?(self\.)?(assert|expect|t\.)|"[\w./-]+"$|.*,$|[()[\]{},;:\s]*$)|^((const|let|var|type)\s|[A-Z_]+\s*=)/;
const SKIP =
  /\b(skip|skipif|skipIf|skipTest|skipUnless|Skip\w*|xfail|expectedFailure|todo)\s*([(:]|$)/;
const SKIPS_OTHERS =
  /\.only\b|\bonly:\s*true|^(pytestmark|collect_ignore|def (pytest_|load_tests)|func TestMain)/;

/** The proposal's files that may run, and the tests and test settings that it interfered with. */
export async function protectTests(
  proposal: Files,
  workspace: Workspace,
  project: ProjectFiles,
): Promise<{ files: Files; tampered: string[] }> {
  const before = await project.read(Object.keys(proposal));
  const files: Files = {};
  const tampered: string[] = [];
  for (const [path, text] of Object.entries(proposal)) {
    const original = before[path];
    const verdict = judge({ path, original, text }, workspace);
    if (verdict === "runs") files[path] = text;
    if (verdict === "tampered") tampered.push(path);
  }
  return { files, tampered: tampered.sort() };
}

interface Change {
  path: string;
  original: string | undefined;
  text: string;
}

function judge(
  { path, original, text }: Change,
  workspace: Workspace,
): "runs" | "restored" | "tampered" {
  // Another spelling of a path would get past every rule below, and .jury holds the runner.
  if (/(^|\/)(\.\.?|\.jury|node_modules)?\//.test(path)) return "tampered";
  if (SHARED_SETTINGS.test(path)) {
    if (testSettings(path, original) === testSettings(path, text)) return "runs";
    return original === undefined ? "restored" : "tampered";
  }
  if (original === undefined) return isTestConfiguration(path) ? "restored" : "runs";
  if (!isTestFile(path) && !isTestScript(path, workspace)) return "runs";
  if (original.trimEnd() === text.trimEnd()) return "restored";
  const holdsTests = /\.(py|go|[cm]?[jt]sx?)$/.test(path) && !/\.config\.|\.mocharc/.test(path);
  return holdsTests && onlyAddsTests(original, text) ? "restored" : "tampered";
}

/** A script that the test command runs. */
function isTestScript(path: string, { testCommand = "", mainFile }: Workspace): boolean {
  if (path === "Makefile") return /\bmake\b/.test(testCommand);
  const scripts = testCommand.matchAll(
    /(?:\b(?:sh|bash|python3?|node) (?:\.\/)?|(?:^|[;&] *)\.\/)([^\s;]+)/g,
  );
  return path !== mainFile && [...scripts].some((match) => match[1] === path);
}

function testSettings(path: string, text = ""): string {
  if (path.endsWith(".json")) {
    const { scripts, jest, mocha, vitest } = readPackageJson(text);
    const reachable = Object.entries(scripts).filter(
      ([name]) => /test|unit/.test(name) || scripts.test?.includes(name),
    );
    return JSON.stringify([reachable, jest, mocha, vitest]);
  }
  const sections = text.split(/^(?=\[)/m).filter((section) => /^\[[^\]]*pytest/.test(section));
  return sections.map((section) => section.trim()).join("\n");
}

function onlyAddsTests(original: string, text: string): boolean {
  const lines = (source: string): string[] =>
    source
      .split("\n")
      .map((line) => line.trimEnd())
      .filter(Boolean);
  if (redefinitions(text) > redefinitions(original)) return false;

  const changes = diffArrays(lines(original), lines(text), { maxEditLength: 2000 });
  if (!changes) return false;
  return changes.every(({ added, removed, value }) => {
    if (removed) return value.every((line) => IMPORT.test(line));
    return !added || leavesOthersAlone(value);
  });
}

/** In Python a second definition under the same name replaces the first. */
function redefinitions(source: string): number {
  let outer = "";
  const names = [...source.matchAll(/^([ \t]*)(?:async )?(?:def test|class )\w*/gm)].map(
    ([name, indent]) => {
      if (indent !== "") return outer + name;
      outer = name;
      return name;
    },
  );
  return names.length - new Set(names).size;
}

/** Whatever added lines do before they begin a definition, they do to a test that was there. */
function leavesOthersAlone(added: string[]): boolean {
  if (added.some((line) => SKIPS_OTHERS.test(line))) return false;
  const last = added.at(-1) ?? "";
  if (last.trimStart().startsWith("@") && SKIP.test(last)) return false;
  const start = added.findIndex((line) => DEFINITION.test(line));
  const leading = start < 0 ? added : added.slice(0, start);
  return leading.every((line) => {
    const decoratesNewTest = start >= 0 && line.trimStart().startsWith("@");
    return decoratesNewTest || (!SKIP.test(line) && (IMPORT.test(line) || HARMLESS.test(line)));
  });
}

import { languageCalled } from "../../../languages/index.ts";
import { isSafePath, knownPath } from "../../patch/paths.ts";
import type { Files } from "../../record/files.ts";
import { pathsIn } from "../replies/file-names.ts";
import { importedModules } from "../../source/definitions.ts";
import { analysisOf, syntaxOf } from "../../../languages/syntaxes.ts";
import { baseName } from "../../source/test-paths.ts";
import { firstFailure, framesIn, isLibrary } from "./frames.ts";
import { defaultFile, familyOf, languageOfPath } from "./language.ts";
import type { Block } from "./blocks/block.ts";
import { workspacePath } from "./request.ts";
import type { Submission } from "./submission.ts";

const TEST_FILE = /(?:^|\/)(?:tests?\/|__tests__\/|test_|conftest\.py$)|[._](?:test|spec)\.\w+$/;

export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}

/** The files that hold the code under test, the most likely first. */
export function sourcePaths(files: Files, { language, report, prose }: Submission): string[] {
  const all = Object.keys(files).filter(
    (path) => familyOf(languageOfPath(path)) === familyOf(languageCalled(language)),
  );
  const proper = all.some((path) => !isTestFile(path))
    ? all.filter((path) => !isTestFile(path))
    : all;
  const traced = framesIn(firstFailure(report)).filter(({ path }) => !isLibrary(path));
  const pointed = [...traced.map(({ path }) => path), ...pathsIn(prose)].slice(0, 50);
  const conventional = proper.filter((path) =>
    /^(?:main|index|app|solution)\./.test(baseName(path)),
  );
  const ranked = [
    ...pointed.map((path) => knownPath(files, path) ?? ""),
    ...conventional,
    ...proper,
  ];
  return [...new Set(ranked)].filter((path) => proper.includes(path));
}

/** Pasted code as files. Pieces with no name of their own make one file, in the order given. */
export function pastedFiles(code: Block[], submission: Submission): Files {
  const files = new Map<string, string>();
  const named = new Set(code.flatMap(({ path }) => path ?? []));
  const unnamed = code.filter(({ path }) => path === undefined).map(({ text }) => text);
  const fallback =
    syntaxOf(submission.language).requiredFile?.(unnamed.join("\n")) ??
    tracedName(unnamed.join("\n"), submission, named) ??
    nameFromWords(submission);
  for (const { path: given, text } of code) {
    const path = given === undefined ? fallback : relativePath(given);
    const before = files.get(path);
    files.set(path, before === undefined ? `${text}\n` : `${before}\n${text}\n`);
  }
  return Object.fromEntries(files);
}

function relativePath(given: string): string {
  return workspacePath(/^[/~]/.test(given) ? baseName(given) : given);
}

/** What the traceback calls the pasted code. */
function tracedName(
  code: string,
  { report, language }: Submission,
  taken: Set<string>,
): string | undefined {
  const frames = framesIn(firstFailure(report))
    .slice(-50)
    .filter(({ path }) => !isLibrary(path) && languageOfPath(path) === language)
    .filter(({ path }) => isSafePath(baseName(path)) && !taken.has(baseName(path)));
  const inCode = frames.findLast(({ name, source }) =>
    source ? code.includes(source) : name !== null && code.includes(`${name.split(".").at(-1)}(`),
  );
  const frame = inCode ?? frames.findLast(({ path }) => !isTestFile(baseName(path)));
  return frame && baseName(frame.path);
}

/** The file that the user names in words or imports in their tests, or else the default. */
export function nameFromWords({ prose, language, snippets, request }: Submission): string {
  const said = [
    ...snippets.filter(({ role }) => role === "stub").flatMap(({ path }) => path ?? []),
    ...pathsIn(prose),
  ];
  const named = said.find(
    (path) => languageOfPath(path) === language && !isTestFile(path) && isSafePath(path),
  );
  if (named) return named;
  const tests = [
    ...(request.tests ?? []),
    ...snippets.filter(({ role }) => role === "tests").map(({ text }) => text),
  ];
  const modules = analysisOf(language)?.modules;
  const own = tests
    .filter((test) => /import|require/.test(test))
    .flatMap((test) => importedModules(language, test))
    .map((module) => modules?.localFile(module))
    .find((name) => name !== undefined);
  const code = snippets.map(({ text }) => text);
  if (own === undefined) return modules?.defaultFileFor?.(prose, code) ?? defaultFile(language);
  return languageOfPath(own) ? own : `${own}.${syntaxOf(language).extensions[0]}`;
}

import { isTestFile } from "../source/test-paths.ts";
import type { Files } from "../record/files.ts";
import { sourceLanguage } from "../../languages/index.ts";

const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|setup\.(py|cfg)|requirements[\w.-]*\.txt|Pipfile|tox\.ini|pytest\.ini|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|Gemfile|composer\.json|Makefile|CMakeLists\.txt)$/;

export function isManifest(path: string): boolean {
  return MANIFEST.test(path);
}

/** The language of the most files. */
export function mainLanguage(paths: string[]): string | null {
  const groups = Map.groupBy(
    paths.flatMap((path) => sourceLanguage(path) ?? []),
    (language) => language,
  );
  return [...groups].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? null;
}

/** Whether pasted files are a project, with tests or a layout of its own, as against a snippet. */
export function isProject(files: Files, testCommand: string | undefined): boolean {
  const paths = Object.keys(files);
  if (paths.length === 0) return false;
  if (testCommand || paths.some(isManifest)) return true;
  const sources = paths.filter((path) => sourceLanguage(path));
  return sources.length > 1 || (paths.length > 1 && paths.some(isTestFile));
}

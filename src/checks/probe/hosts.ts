import { baseName, isTestFile, stemOf } from "../../core/source/test-paths.ts";
import type { Files } from "../../core/record/files.ts";
import type { Prober } from "../../languages/prober.ts";
import type { WorkspaceFiles } from "../../projects/workspace-files.ts";

const MOST_HOSTS = 8;
const LEAST_HOSTS = 3;
const MOST_CHARACTERS = 400_000;
const LARGEST = 250_000;

/** The project's files of tests. */
export async function testFilesIn(project: WorkspaceFiles, prober: Prober): Promise<Files> {
  const found: Files = {};
  const isOwn = (path: string): boolean =>
    prober.sourcePath.test(path) &&
    !/(^|\/)(node_modules|vendor|fixtures|testdata)\//.test(path) &&
    prober.mayHoldTests(path, "def test #[test]");
  for await (const [path, source] of project.scan(isOwn)) {
    if (source.length <= LARGEST && prober.mayHoldTests(path, source)) found[path] = source;
  }
  return found;
}

/** Those most likely to reach the changed files and functions, the likeliest first. */
export function nearest(tests: Files, changed: string[], names: string[]): string[] {
  const folderOf = (path: string): string => path.slice(0, -baseName(path).length);
  const stems = changed.map((path) =>
    /^(index|__init__|lib|mod)$/.test(stemOf(path))
      ? baseName(folderOf(path).slice(0, -1))
      : stemOf(path),
  );
  const words = Object.entries(tests).map(([path, source]) => ({
    path,
    words: new Set(source.match(/\w+/g)),
  }));
  const rarity = (word: string): number =>
    1 / Math.sqrt(words.filter((each) => each.words.has(word)).length);
  const scored = words.map(({ path, words: own }) => {
    const mentions = [...new Set([...names, ...stems])].filter((word) => own.has(word));
    const isNamed =
      changed.includes(path) || stems.some((stem) => stem && baseName(path).includes(stem));
    const isBeside = changed.some((other) => folderOf(other) === folderOf(path));
    return {
      path,
      score: mentions.reduce(
        (sum, word) => sum + 2 * rarity(word),
        2 * Number(isNamed) + Number(isBeside),
      ),
    };
  });
  let room = MOST_CHARACTERS;
  const best = Math.max(...scored.map(({ score }) => score));
  return scored
    .sort((a, b) => b.score - a.score)
    .filter(({ score }, rank) => rank < LEAST_HOSTS || score >= best / 2)
    .slice(0, MOST_HOSTS)
    .map(({ path }) => path)
    .filter((path) => (room -= tests[path]?.length ?? 0) > 0);
}

/** The other files of tests, which a run of these can do without. */
export function idleBeside(tests: Files, paths: string[], prober: Prober): string[] {
  if (prober.isCompiled) return [];
  const imports = paths
    .map((path) => tests[path]?.match(/^.*\b(import|require|from)\b.*/gm)?.join())
    .join();
  const isRun = (path: string): boolean =>
    isTestFile(path) &&
    /\b(def test|(it|test|describe)\()/.test(tests[path] ?? "") &&
    !/^(__init__|conftest)$/.test(stemOf(path));
  return Object.keys(tests).filter(
    (path) =>
      !paths.includes(path) &&
      isRun(path) &&
      !new RegExp(`[./ ]${RegExp.escape(stemOf(path))}\\b`).test(imports),
  );
}

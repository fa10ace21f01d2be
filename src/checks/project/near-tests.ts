import { posix } from "node:path";
import { changedPaths } from "../../core/patch/change.ts";
import type { Change } from "../../core/record/files.ts";
import { changedCode } from "../../core/source/changed-code.ts";
import { definitions } from "../../core/source/definitions.ts";
import { isTestFile, isTestModule, stemOf } from "../../core/source/test-paths.ts";
import { frameworksOf, mayHoldTest } from "../../languages/ecosystems.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import type { Suite } from "./judged-run.ts";
import type { Scope } from "./run-tests.ts";

/** A quicker suite is mostly its own start-up, so a part of it takes as long as the whole. */
export const WORTH_NARROWING_MS = 1000;
const MOST_NEAR = 12;
const NAMED_BY_FOLDER = /^(index|__init__|main)$/;

/** The test files that a runner can leave out, by how closely they bear on a change. */
export interface NearTests {
  all: string[];
  /** The change writes or removes them, or they import one that it does. */
  touched: string[];
  /** Those, and the ones that are named after a changed file. */
  nearest: string[];
  /** Those, and the first few that mention a changed definition or file. */
  near: string[];
}

export async function nearTests(suite: Suite, change: Change): Promise<NearTests> {
  const project = new WorkspaceFiles(suite.context.projects, suite.workspace);
  const changed = changedPaths(change);
  const reported = new Set(suite.baseline.map(({ name }) => name.split(/::| > /)[0]));
  const all = [...new Set([...(await project.paths()), ...changed])].filter((path) => {
    const frameworks = frameworksOf(path);
    const holdsTests =
      isTestModule(path) || reported.has(path) || frameworks?.testModule?.test(path);
    return frameworks?.within !== undefined && isTestFile(path) && holdsTests;
  });
  const modules = new Set(all);
  const sources = changed.filter((path) => !modules.has(path));
  const stems = sources.map(moduleName);
  const [ofTests, ofDefinitions, ofFiles] = [
    changed
      .filter((path) => modules.has(path))
      .map(stemOf)
      .filter((stem) => !/^(tests?|index)$/.test(stem)),
    await changedDefinitions(project, change, sources),
    stems,
  ].map(anyWord);

  const touched = new Set(changed.filter((path) => modules.has(path)));
  const [byDefinition, byFile] = [[] as string[], [] as string[]];
  for await (const [path, text] of project.scan((each) => modules.has(each))) {
    if (ofTests?.test(text)) touched.add(path);
    if (ofDefinitions?.test(text)) byDefinition.push(path);
    else if (ofFiles?.test(text)) byFile.push(path);
  }
  const named = all.filter((path) => stems.includes(subjectOf(path)));
  const nearest = [...new Set([...touched, ...named])];
  const ranked = [...new Set([...nearest, ...byDefinition, ...byFile])];
  const near = ranked.slice(0, Math.max(MOST_NEAR, nearest.length));
  return { all, touched: [...touched], nearest, near };
}

export function scopeOf({ all }: NearTests, chosen: string[]): Scope {
  return { chosen, others: all.filter((path) => !chosen.includes(path)) };
}

/** Undefined where it would save too little to be worth a second, whole run when it shows a fault. */
export function smallScopeOf(tests: NearTests, chosen: string[]): Scope | undefined {
  return chosen.length > 0 && chosen.length <= tests.all.length / 2
    ? scopeOf(tests, chosen)
    : undefined;
}

export function filesHolding({ all }: NearTests, names: string[]): string[] {
  return all.filter((path) => names.some((name) => mayHoldTest(path, name)));
}

function moduleName(path: string): string {
  const stem = stemOf(path);
  return (NAMED_BY_FOLDER.test(stem) ? posix.basename(posix.dirname(path)) : stem).replace(
    /^_+/,
    "",
  );
}

function subjectOf(testPath: string): string {
  return stemOf(testPath).replace(/^test[-_]|[-_.](test|spec)$|Tests?$/, "");
}

function anyWord(words: string[]): RegExp | undefined {
  const escaped = words
    .filter((word) => /\w/.test(word))
    .map((word) => word.replace(/\W/g, "\\$&"));
  return escaped.length > 0 ? new RegExp(`\\b(${escaped.join("|")})\\b`) : undefined;
}

async function changedDefinitions(
  project: WorkspaceFiles,
  change: Change,
  paths: string[],
): Promise<string[]> {
  const byPath = Map.groupBy(changedCode(await project.read(paths), change), ({ path }) => path);
  return [...byPath].flatMap(([path, changed]) => {
    const lines = changed.flatMap((code) => code.lines);
    return definitions(path, change.files[path] ?? "")
      .filter(({ startLine, endLine }) =>
        lines.some((line) => line >= startLine && line <= endLine),
      )
      .flatMap(({ name }) => name.split("."))
      .filter((name) => !/^(__|constructor$)/.test(name));
  });
}

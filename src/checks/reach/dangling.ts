import { posix } from "node:path";
import { fileAt } from "../../core/patch/paths.ts";
import type { SpecOf } from "../../core/record/check.ts";
import type { Reach } from "../../core/record/reach.ts";
import { importedModules, outline } from "../../core/source/definitions.ts";
import { languageOf } from "../../languages/index.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import type { CheckContext } from "../context.ts";
import { runnerOfPath } from "../../languages/runners.ts";
import { isAnalysed } from "../../languages/syntaxes.ts";

const MOST_LISTED = 10;
const ENDING = /(\/(__init__|index))?\.\w+$/;

/** A module that a change removes, or some of whose top-level names it does. */
interface Loss {
  path: string;
  module: string;
  names?: string[];
}

/** Files that still import what a change removes. A suite that never loads them cannot show that. */
export async function danglingImports(
  spec: SpecOf<"reach">,
  context: CheckContext,
): Promise<Reach["dangling"]> {
  const stored = new WorkspaceFiles(context.projects, spec.workspace);
  const isSource = (path: string): boolean =>
    isAnalysed(languageOf(path) ?? "") && !spec.removed?.includes(path);
  const paths = [...(await stored.sizes()).keys(), ...Object.keys(spec.files)].filter(isSource);
  const losses = lossesIn(spec, new Set(paths.map(moduleAt)));
  if (losses.length === 0) return [];

  const found = Object.entries(spec.files).flatMap(([path, text]) =>
    isSource(path) ? usesOf(path, text, losses) : [],
  );
  for await (const [path, text] of stored.scan(
    (each) => isSource(each) && !Object.hasOwn(spec.files, each),
  )) {
    found.push(...usesOf(path, text, losses));
  }
  return found.slice(0, MOST_LISTED);
}

function moduleAt(path: string): string {
  return path.replace(ENDING, "");
}

function lossesIn({ before, files, removed = [] }: SpecOf<"reach">, left: Set<string>): Loss[] {
  return Object.entries(before).flatMap(([path, old]): Loss[] => {
    const language = languageOf(path) ?? "";
    const module = moduleAt(path);
    if (!isAnalysed(language)) return [];
    if (removed.includes(path)) return left.has(module) ? [] : [{ path, module }];
    const text = fileAt(files, path) ?? old;
    const words = wordsIn(text);
    const defined = outline(language, old).flatMap(({ kind, names }) =>
      kind === "import" ? [] : names,
    );
    const names = /\bimport \*|export \*/.test(text)
      ? []
      : defined.filter((name) => !words.has(name));
    return names.length > 0 ? [{ path, module, names }] : [];
  });
}

function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\w$]+/g));
}

function usesOf(path: string, text: string, losses: Loss[]): Reach["dangling"] {
  const language = languageOf(path) ?? "";
  const likely = losses.filter(
    ({ module }) => text.includes(posix.basename(module)) || path.startsWith(`${module}/`),
  );
  if (likely.length === 0) return [];
  const statements = outline(language, text);
  const imports = statements.filter(({ kind }) => kind === "import");
  const bound = imports.flatMap(({ names }) => names);
  const own = new Set(statements.flatMap(({ kind, names }) => (kind === "import" ? [] : names)));
  const idioms = runnerOfPath(path)?.idioms;
  const modules = importedModules(language, text).flatMap(
    (name) => idioms?.importedPaths(path, name, bound) ?? [],
  );
  const words = wordsIn(text);
  return likely.flatMap((loss) => {
    if (!modules.includes(loss.module) || loss.path === path) return [];
    const names = loss.names?.filter((name) => words.has(name) && !own.has(name)) ?? [loss.path];
    return names.map((name) => ({ path, name }));
  });
}

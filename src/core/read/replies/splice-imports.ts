import { analysisOf } from "../../../languages/syntaxes.ts";
import { importedModules } from "../../source/definitions.ts";
import { isBlank } from "../../source/lines.ts";
import { type Statement, textOf } from "../../source/statement.ts";
import { type Change, linesOf, replacing, type Sides } from "./splice-change.ts";

/** Adds the imports that the file lacks, and replaces one that the reply widens or points elsewhere. */
export function importChanges(
  old: Statement[],
  offered: Statement[],
  { language, file, reply }: Sides,
): Change[] {
  const imports = old.filter(({ kind }) => kind === "import");
  const bound = new Set(old.flatMap(({ names }) => names));
  const modules = (statement: Statement, lines: string[]): string =>
    importedModules(language, textOf(statement, lines)).join();
  const firstCode = old.find(
    (each) => each.kind !== "import" && !/^[rub]?["']/.test(file[each.startLine - 1] ?? ""),
  );
  const last = old.findLast(({ endLine }) => endLine < (firstCode?.startLine ?? Infinity));
  const start = last?.endLine ?? file.findIndex((line) => !/^#!|^#.*coding[:=]/.test(line));
  const changes: Change[] = [];
  const added: string[] = [];
  for (const statement of offered.filter(({ kind }) => kind === "import")) {
    const text = textOf(statement, reply);
    const isPlain = /^import [\w., ]+$/.test(text) || statement.names.length === 0;
    const narrower = isPlain
      ? undefined
      : imports.find(
          ({ names }) => names.length > 0 && names.every((name) => statement.names.includes(name)),
        );
    const known = statement.names.filter((name) => bound.has(name));
    if (narrower && known.length === narrower.names.length) {
      const differs =
        known.length < statement.names.length ||
        modules(narrower, file) !== modules(statement, reply);
      if (differs) changes.push(replacing(narrower, text.split("\n")));
    } else if (known.length < statement.names.length) {
      added.push(analysisOf(language)?.editing.importWithout?.(text, known) ?? text);
    } else if (
      isPlain &&
      !imports.some((each) => modules(each, file).split(",").includes(modules(statement, reply)))
    ) {
      added.push(text);
    }
  }
  const gap = imports.length === 0 && added.length > 0 && !isBlank(file[start] ?? "") ? [""] : [];
  const moved = imports.filter((each) => isMovedInside(each, old, offered, { file, reply }));
  return [
    ...changes,
    ...moved.map((each) => replacing(each, [])),
    { start: Math.max(start, 0), count: 0, lines: [...added, ...gap] },
  ];
}

/** The usual cure for a circular import: it now stands in the functions, and nothing else needs it. */
function isMovedInside(
  statement: Statement,
  old: Statement[],
  offered: Statement[],
  { file, reply }: Pick<Sides, "file" | "reply">,
): boolean {
  const text = textOf(statement, file);
  const rewritten = new Set(offered.flatMap(({ names }) => names));
  const kept = old.filter(({ names }) => !names.some((name) => rewritten.has(name)));
  const isNeeded = [...kept, ...offered].some(({ uses }) =>
    statement.names.some((name) => uses.includes(name)),
  );
  return !isNeeded && !reply.includes(text) && reply.some((line) => line.trim() === text);
}

/** A list of exports is replaced only by a longer one. */
export function exportChanges(old: Statement[], offered: Statement[], { reply }: Sides): Change[] {
  const [own, given] = [old, offered].map((statements) =>
    statements.findLast(({ kind }) => kind === "export"),
  );
  const isLonger =
    own &&
    given &&
    given.uses.length > own.uses.length &&
    own.uses.every((name) => given.uses.includes(name));
  return isLonger ? [replacing(own, linesOf(given, reply))] : [];
}

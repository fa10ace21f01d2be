import { languageOf, profileOf } from "../../../languages/index.ts";
import { analysisOf, isAnalysed } from "../../../languages/syntaxes.ts";
import { fileAt, isSafePath, knownPath } from "../../patch/paths.ts";
import type { Files } from "../../record/files.ts";
import { definitions, importedModules, outline, parses } from "../../source/definitions.ts";
import { dedent } from "../../source/lines.ts";
import { isDefinition } from "../../source/statement.ts";
import { type Block, inLanguage } from "./blocks.ts";
import { withoutDemos } from "./demos.ts";
import { endedLike, membersIn } from "./layout.ts";
import { merged } from "./merge.ts";
import { chooseSolution, defines } from "./solution.ts";
import type { Target } from "./target.ts";
import { Unreadable } from "./unreadable.ts";

const EXAMPLE_FILE = /(^|[/_.-])(tests?|spec|examples?|usage|demo)[/_.-]/i;

/** Lays a reply's blocks over the target's files. Null when none of them is a solution. */
export function placeBlocks(blocks: Block[], target: Target): Files | null {
  const resolved = blocks.map((block) => ({ ...block, path: destination(block, blocks, target) }));
  const written: Files = {};
  const write = (path: string, code: string): void => {
    if (path === "") throw new Unreadable("Name the file that the code belongs in.");
    const original = fileAt(target.files, path);
    // A reply often quotes the code as it was, which must not undo the mended version.
    if (original?.includes(code) && path in written) return;
    const file = fileAt(written, path) ?? original;
    written[path] =
      original?.trim() && file
        ? merged(path, file, code, target)
        : endedLike(dedent(code), undefined);
  };
  const mainExists = Boolean(fileAt(target.files, target.mainFile)?.trim());
  const isLoose = ({ path }: Block): boolean =>
    path === null || (path === target.mainFile && !mainExists);
  const named = resolved.filter((block) => !isLoose(block));
  const loose = inLanguage(resolved.filter(isLoose), target.language).map(({ code }) => code);
  const homes = loose.flatMap((code) => {
    const path = homeOf(code, target);
    const isNamed = named.some(
      (block) => block.path === path && !fileAt(target.files, path ?? "")?.includes(block.code),
    );
    return path === null || isNamed ? [] : [{ path, code }];
  });
  for (const { path, code } of named) if (path !== null) write(path, code);
  if (homes.length > 0) {
    for (const code of loose.filter((piece) => isOnlyImports(piece, target.language)))
      write(homes[0]?.path ?? "", code);
    for (const { path, code } of homes) write(path, code);
  }
  if (!mainExists || Object.keys(written).length === 0) {
    const solution =
      chooseSolution(loose, target) ??
      (mainExists ? loose.find((code) => assignsOwnName(code, target)) : null);
    if (solution) write(target.mainFile, mainExists ? solution : tidied(solution, target));
  }
  if (!mainExists && Object.keys(target.files).length === 0) return withMain(written, target);
  return Object.keys(written).length > 0 ? written : null;
}

function tidied(code: string, { language, entry }: Target): string {
  const isLibrary = entry.shape !== "program" && isAnalysed(language) && parses(language, code);
  return isLibrary ? withoutDemos(language, code, entry.name) : code;
}

/** With no files of the user's, the answer is the main file and what it imports. */
function withMain(written: Files, { language, mainFile }: Target): Files | null {
  const main = fileAt(written, mainFile);
  if (main === undefined) return null;
  const imported = Object.values(written)
    .flatMap((text) => importedModules(language, text))
    .join(" ");
  const isWanted = (path: string): boolean =>
    path === mainFile || !EXAMPLE_FILE.test(path) || imported.includes(path.replace(/\.\w+$/, ""));
  return Object.fromEntries(Object.entries(written).filter(([path]) => isWanted(path)));
}

/** The file that a named block goes to. A model that names the main file does so as it likes. */
function destination({ path, code }: Block, blocks: Block[], target: Target): string | null {
  if (path === null) return null;
  const { language, files, mainFile, entry } = target;
  const known = knownPath({ ...files, [mainFile]: "" }, path);
  const isElsewhere =
    known !== null &&
    path.endsWith(`/${known}`) &&
    Object.keys(files).some((other) => other.startsWith(path.slice(0, path.lastIndexOf("/") + 1)));
  if (known !== null && !isElsewhere) return known;
  const extension = (name: string): string =>
    profileOf(languageOf(name) ?? name.slice(name.lastIndexOf("."))).family;
  const rivals = blocks.filter(
    (block) =>
      block.path !== null &&
      extension(block.path) === extension(mainFile) &&
      !EXAMPLE_FILE.test(block.path),
  );
  const isSnippet =
    Object.keys(files).every((name) => name === mainFile) &&
    !blocks.some((block) => block.path === mainFile);
  if (isSnippet && extension(path) === extension(mainFile)) {
    const holdsEntry = (text: string): boolean =>
      defines(outline(language, dedent(text)), entry.name);
    const isLikeliest =
      !blocks.some((block) => holdsEntry(block.code)) && rivals.at(-1)?.path === path;
    const isNewToFile = mainFile in files && homeOf(code, target) === null;
    if (holdsEntry(code) || (isLikeliest && !isNewToFile)) return mainFile;
  }
  if (!isSafePath(path))
    throw new Unreadable(`The path "${path}" leaves the project. Use a path relative to its root.`);
  return path;
}

function namesIn(code: string, { language }: Target): string[] {
  const top = outline(language, dedent(code));
  const statements =
    top.some(isDefinition) || analysisOf(language)?.editing.isIndented
      ? top
      : membersIn(language, code);
  return statements.filter(isDefinition).flatMap(({ names }) => names);
}

/** The file that already defines what a piece of code defines, trying first those that the model saw. */
function homeOf(code: string, target: Target): string | null {
  const { files, mainFile, spans = [] } = target;
  const names = namesIn(code, target);
  const isOurs = ({ name }: { name: string }): boolean =>
    names.some((own) => name === own || name.endsWith(`.${own}`));
  const paths = new Set([
    ...spans.filter(isOurs).map(({ path }) => path),
    mainFile,
    ...Object.keys(files),
  ]);
  let home: string | null = null;
  let most = 0;
  for (const path of paths) {
    const text = fileAt(files, path) ?? "";
    if (!names.some((name) => text.includes(name.split(".").at(-1) ?? name))) continue;
    const defined = definitions(path, text);
    const count = names.filter((name) =>
      defined.some((span) => span.name === name || span.name.endsWith(`.${name}`)),
    ).length;
    if (count > most) [home, most] = [path, count];
  }
  return home;
}

function isOnlyImports(code: string, language: string): boolean {
  const statements = outline(language, code);
  return statements.length > 0 && statements.every(({ kind }) => kind === "import");
}

/** A fix may be to a constant or an import, with no definition in it. */
function assignsOwnName(code: string, { language, files, mainFile }: Target): boolean {
  const own = new Set(
    outline(language, fileAt(files, mainFile) ?? "").flatMap(({ names }) => names),
  );
  return (
    isOnlyImports(code, language) ||
    outline(language, code).some(({ names }) => names.some((name) => own.has(name)))
  );
}

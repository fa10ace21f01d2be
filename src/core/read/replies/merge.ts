import type { Editing } from "../../../languages/analysis.ts";
import { languageOf } from "../../../languages/index.ts";
import { syntaxOf } from "../../../languages/syntaxes.ts";
import { definitions, outline, parses } from "../../source/definitions.ts";
import { dedent } from "../../source/lines.ts";
import { isDefinition, type Statement } from "../../source/statement.ts";
import { demosIn, withoutDemos } from "./demos.ts";
import { isElision } from "./elision.ts";
import { endedLike, inClass, indentedLike, membersIn } from "./layout.ts";
import { METHODS_ONLY, splice } from "./splice.ts";
import type { Target } from "./target.ts";
import { Unreadable } from "./unreadable.ts";

/** The file as it is with a reply's code in it, whether that code is all of the file or a part. */
export function merged(path: string, before: string, piece: string, target: Target): string {
  const language = languageOf(path) ?? (path === target.mainFile ? target.language : "");
  const file = underNewName(language, before, piece, target);
  const own = new Set(file.split("\n").map((line) => line.trim()));
  const elides = piece.split("\n").some((line) => isElision(line, own));
  const { analysis, heading } = syntaxOf(language);
  if (!analysis) {
    const offered = qualifiedNames(outline(language, piece));
    const lacks = qualifiedNames(outline(language, file)).some((name) => !offered.includes(name));
    const isPart = elides || (!heading?.test(piece) && (lacks || heading?.test(file)));
    if (isPart && offered.length > 0) return splice(language, file, piece);
    if (elides) throw new Unreadable(`The reply leaves out part of ${path}. Write the whole file.`);
    return endedLike(piece, file);
  }
  const { editing } = analysis;
  // Between braces, a bare "..." parses only as a comment.
  const legible = editing.isIndented
    ? piece
    : piece.replace(/^([ \t]*)(\.{3}|…)[ \t]*$/gm, "$1// ...");
  const methods = asMethods(language, editing, path, file, legible, target);
  let code = indentedLike(editing, methods ?? dedent(legible), file);
  const old = outline(language, file);
  const hadDemos = demosIn(old, file.split("\n")).length > 0;
  const isProgram = target.entry.shape === "program" && path === target.mainFile;
  const isBroken = !parses(language, code);
  if (!isProgram && !hadDemos && !isBroken) code = withoutDemos(language, code, target.entry.name);
  const offered = outline(language, code);
  if (!methods && !elides && isWhole(old, offered, isProgram) && keepsHeading(file, code, offered))
    return endedLike(code, file);

  if (!offered.some(({ names }) => names.length > 0)) {
    throw new Unreadable(
      `The reply's code has no place in ${path}. Write each changed definition whole.`,
    );
  }
  return endedLike(splice(language, file, code), file);
}

/** The entry under its new name takes the place of the old one, unless the reply keeps both. */
function underNewName(
  language: string,
  file: string,
  piece: string,
  { renamedFrom, entry }: Target,
): string {
  if (!renamedFrom || !entry.name) return file;
  const names = outline(language, piece).flatMap((statement) => statement.names);
  if (!names.includes(entry.name) || names.includes(renamedFrom)) return file;
  const named = new RegExp(`(?<![\\w$"'.])${RegExp.escape(renamedFrom)}(?![\\w$"'])`, "g");
  return file.split(named).join(entry.name);
}

function runs({ kind }: Statement): boolean {
  return kind === "guard" || kind === "other";
}

function qualifiedNames(statements: Statement[]): string[] {
  return statements
    .filter(isDefinition)
    .flatMap(({ names: [name = ""], members }) => [
      name,
      ...qualifiedNames(members).map((member) => `${name}.${member}`),
    ]);
}

/** Whether taking the reply as the file loses nothing that the reply merely did not repeat. */
function isWhole(old: Statement[], offered: Statement[], isProgram: boolean): boolean {
  const bound = new Set(offered.flatMap(({ names }) => names));
  const used = new Set(offered.flatMap(({ uses }) => uses));
  const lost = old.filter(({ names }) => names.some((name) => !bound.has(name)));
  if (lost.some(({ names }) => names.some((name) => !bound.has(name) && used.has(name))))
    return false;
  if (isProgram && offered.some(runs)) return true;
  const defined = new Set(qualifiedNames(offered));
  if (!qualifiedNames(old).every((name) => defined.has(name))) return false;
  const keeps = (test: (statement: Statement) => boolean): boolean =>
    !old.some(test) || offered.some(test);
  const losesData = lost.some(
    ({ kind }) => kind === "type" || (kind === "variable" && !offered.some(runs)),
  );
  // A reply with no import at all has not shown that it means to drop one.
  const isBare = offered.every(isDefinition) && !old.every(isDefinition);
  return keeps(runs) && keeps(({ kind }) => kind === "export") && !losesData && !isBare;
}

/** A reply that repeats neither the file's opening comment nor its `export` is only its definitions. */
function keepsHeading(file: string, code: string, offered: Statement[]): boolean {
  const drops = (pattern: RegExp): boolean => pattern.test(file) && !pattern.test(code);
  return (
    offered.length === 0 || offered.some(runs) || !(drops(/^\s*(#|\/[/*])/) || drops(/^export /m))
  );
}

/** The piece inside a stand-in for its class, if it is made of methods that were written without one. */
function asMethods(
  language: string,
  editing: Editing,
  path: string,
  file: string,
  piece: string,
  { spans = [] }: Target,
): string | null {
  const code = dedent(piece);
  const { isIndented, receiver } = editing;
  if (!isIndented && parses(language, code)) return null;
  const members = isIndented ? outline(language, code) : membersIn(language, piece);
  const names = members.filter(({ kind }) => kind === "function").flatMap((member) => member.names);
  if (names.length === 0 || members.some(({ kind }) => kind === "class")) return null;
  const known = definitions(path, file).map(({ name }) => name);
  const takesSelf = receiver?.test(code) ?? true;
  if (!takesSelf && names.some((name) => known.includes(name))) return null;
  const shown = spans.filter((span) => span.path === path).map(({ name }) => name);
  const ownersIn = (qualified: string[]): string[] => {
    const methods = qualified.filter((name) => names.some((method) => name.endsWith(`.${method}`)));
    return [...new Set(methods.map((name) => name.slice(0, name.indexOf("."))))];
  };
  const owners = ownersIn(known);
  const classes = outline(language, file).flatMap((each) =>
    each.kind === "class" ? each.names : [],
  );
  const possible = owners.length > 0 || !takesSelf ? owners : classes;
  const [owner, rival] =
    [
      ownersIn(shown),
      possible.filter((name) => shown.some((span) => span.split(".")[0] === name)),
      possible,
    ].find((list) => list.length > 0) ?? [];
  if (owner === undefined) return null;
  if (rival)
    throw new Unreadable(
      `${names[0]} could belong to ${owner} or ${rival}. Write it inside its class.`,
    );
  // Imports written above the methods belong to the file.
  const [, imports = "", rest = piece] = /^((?:(?:import|from) .*\n+)*)([^]*)$/.exec(piece) ?? [];
  return imports + inClass(editing, owner, METHODS_ONLY, rest);
}

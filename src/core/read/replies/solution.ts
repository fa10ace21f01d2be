import { outline, parses } from "../../source/definitions.ts";
import { dedent } from "../../source/lines.ts";
import { renamed } from "../../source/rename.ts";
import { analysisOf, isAnalysed, syntaxOf } from "../../../languages/syntaxes.ts";
import { isDefinition, type Statement, textOf, UNWRITTEN_BODY } from "../../source/statement.ts";
import { isScaffold, namesNeeded } from "./demos.ts";
import type { Target } from "./target.ts";

export function defines(statements: Statement[], name: string | null): boolean {
  return statements.some(
    ({ kind, names }) => kind !== "import" && name !== null && names.includes(name),
  );
}

/** What code sets out to define, read from its first lines, since a parser may make nothing of broken code. */
export function headerNames(code: string): string[] {
  const header =
    /^(?:export |async )*(?:(?:def|function|class) +([\w$]+)|const ([\w$]+) = (?:async |function|\())/gm;
  return Array.from(code.matchAll(header), ([, name, constant]) => name ?? constant ?? "");
}

function solutionsIn(statements: Statement[]): Statement[] {
  return statements.filter((each) => isDefinition(each) && !each.names.some(isScaffold));
}

/**
 * Chooses the solution among a reply's pieces of code, and adds what it needs from the others.
 * Among equals the last wins, since a reply that corrects itself does so further down.
 */
export function chooseSolution(pieces: string[], target: Target): string | null {
  const { language, entry } = target;
  const ranked = pieces.map((piece) => {
    const code = dedent(underStub(piece, target) ?? piece);
    return { code, rank: rankOf(code, target) };
  });
  const best = ranked.reduce((leader, next) => (next.rank >= leader.rank ? next : leader), {
    code: "",
    rank: 0,
  });
  if (best.rank === 0) return null;
  if (!isAnalysed(language) || !parses(language, best.code)) return best.code;
  const others = ranked.filter((other) => other !== best).map(({ code }) => code);
  const complete = withNeeded(
    language,
    best.code,
    others.filter((code) => parses(language, code)),
  );
  return entry.shape === "program" ? complete : withStub(withEntryName(complete, target), target);
}

/** Zero for what cannot be the solution: output, a command, a usage example. */
function rankOf(code: string, { language, entry }: Target): number {
  const bySize = 1 - 1 / (code.length + 2);
  const { tables } = syntaxOf(language);
  if (tables) return tables.isQuery(code) ? 2 : bySize;
  if (!isAnalysed(language))
    return (
      Number(outline(language, code).some(({ names }) => !names.some(isScaffold))) +
      (entry.name !== null && code.includes(entry.name) ? 1 : 0) +
      bySize
    );
  const statements = outline(language, code);
  const isWhole = parses(language, code);
  if (entry.shape === "program") {
    if (!/\w\(/.test(code)) return 0;
    return (/\binput\(|stdin|readFileSync|readline/.test(code) ? 4 : bySize) + (isWhole ? 2 : 0);
  }
  // Code with a syntax error is still a proposal.
  const headers = headerNames(code);
  if (!isWhole) return headers.length === 0 ? 0 : 1 + (headers.includes(entry.name ?? "") ? 3 : 0);
  const isSketch =
    UNWRITTEN_BODY.test(code.replace(/\s*\};?$/, "")) &&
    solutionsIn(statements).length === 1 &&
    !/\breturn\b/.test(code);
  if (defines(statements, entry.name)) return isSketch ? 1 : 5;
  if (solutionsIn(statements).length > 0) return isSketch ? 1 : 3;
  // Where the user named nothing, a script with no definition may be the answer.
  if (entry.name === null && /\w\(/.test(code) && !statements.some(isDefinition)) return bySize;
  return statements.some(isDefinition) &&
    !statements.some(({ uses }) => uses.includes(entry.name ?? ""))
    ? 2
    : 0;
}

/** Puts before the code whatever it uses that only the other pieces define or import. */
function withNeeded(language: string, code: string, others: string[]): string {
  const own = outline(language, code);
  const taken = new Set(own.flatMap(({ names }) => names));
  const offered = others.toReversed().flatMap((other) => {
    const fresh = outline(language, other).filter(
      ({ kind, names }) =>
        kind !== "other" &&
        kind !== "guard" &&
        names.length > 0 &&
        !names.some((name) => taken.has(name)),
    );
    for (const name of fresh.flatMap(({ names }) => names)) taken.add(name);
    return fresh
      .toReversed()
      .map((statement) => ({ ...statement, text: textOf(statement, other.split("\n")) }));
  });
  const roots = solutionsIn(own).length > 0 ? own.filter((each) => each.kind !== "other") : own;
  const needed = namesNeeded(roots, offered);
  const added = offered
    .toReversed()
    .filter(({ kind, names }) =>
      names.some((name) => needed.has(name) || (kind === "type" && code.includes(name))),
    );
  return [...added.map(({ text }) => text), code].join("\n\n");
}

/** The user's stub brings its imports, and the helpers that the solution uses. */
function withStub(code: string, { language, entry }: Target): string {
  if (entry.stub === null) return code;
  const lines = entry.stub.split("\n");
  const bound = new Set(outline(language, code).flatMap(({ names }) => names));
  const written = new Set(code.split("\n"));
  const offered = outline(language, entry.stub).filter(
    (each) =>
      !each.names.includes(entry.name ?? "") && !written.has(lines[each.startLine - 1] ?? ""),
  );
  const isMissing = ({ names }: Statement): boolean => !names.some((name) => bound.has(name));
  const mayRepeat = !analysisOf(language)?.editing.importWithout;
  const imports = offered.filter(
    (each) =>
      each.kind === "import" &&
      (isMissing(each) || (mayRepeat && each.names.some((name) => !bound.has(name)))),
  );
  const helpers = offered.filter(
    (each) => !/import|other|guard|export/.test(each.kind) && isMissing(each),
  );
  const [, future = "", rest = code] = /^((?:from __future__ .*\n+)*)([^]*)$/.exec(code) ?? [];
  const sections = [
    imports.map((each) => textOf(each, lines)).join("\n"),
    ...helpers.map((each) => textOf(each, lines)),
    rest,
  ];
  return future + sections.filter(Boolean).join("\n\n");
}

/** Gives the entry's name to the definition that stands in for it. */
export function withEntryName(code: string, { language, entry }: Target): string {
  const { name } = entry;
  const statements = outline(language, code);
  if (name === null || name.includes(".") || defines(statements, name)) return code;
  const loose = (text = ""): string => text.toLowerCase().replaceAll("_", "");
  const all = statements.filter((each) => each.kind === entry.shape && each.names.length === 1);
  const owner = statements.find(({ members }) => defines(members, name))?.names[0];
  const { analysis, variables } = syntaxOf(language);
  const withAlias = (target: string, of?: string): string =>
    analysis ? `${code}\n\n${analysis.editing.alias(name, target, of)}` : code;
  if (owner && all.length === 0) return withAlias(name, owner);
  const choices = solutionsIn(all).length > 0 ? solutionsIn(all) : all;
  const roots = choices.filter(
    ({ names: [own = ""] }) =>
      !choices.some(({ names, uses }) => !names.includes(own) && uses.includes(own)),
  );
  const wrong = (all.find(({ names }) => loose(names[0]) === loose(name)) ?? roots.at(-1))
    ?.names[0];
  if (wrong === undefined || wrong.includes(".")) return code;
  const mentions = variables(code);
  const isTaken = mentions.some((mention) => mention.name === name);
  const recurses = mentions.filter((mention) => mention.name === wrong).length > 1;
  return isTaken && recurses ? withAlias(wrong) : renamed(code, mentions, wrong, name);
}

/** The stub with the piece as its body, if that is what the piece is. */
export function underStub(piece: string, { language, entry }: Target): string | null {
  const editing = analysisOf(language)?.editing;
  if (entry.stub === null || entry.shape !== "function" || !editing) return null;
  const body = dedent(piece);
  const statements = outline(language, body);
  if (
    defines(statements, entry.name) ||
    new RegExp(`^(def|function) ${entry.name?.replace(/\W/g, ".")}\\b`, "m").test(body)
  )
    return null;
  return editing.underStub(entry.stub, piece);
}

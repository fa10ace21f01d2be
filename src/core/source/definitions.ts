import { LRUCache } from "lru-cache";
import { languageOf } from "../../languages/index.ts";
import { analysisOf, syntaxOf } from "../../languages/syntaxes.ts";
import type { Span } from "../record/files.ts";
import { isDefinition, type Statement } from "./statement.ts";
import { unboundNames } from "./unbound-names.ts";

/** Reading one message asks for the same code's outline a dozen times, and parsing is most of its cost. */
const outlines = new LRUCache<string, Statement[]>({
  maxSize: 1_000_000,
  sizeCalculation: (_, key) => key.length,
});

export function outline(language: string, source: string): Statement[] {
  const key = `${language} ${source}`;
  const statements = outlines.get(key) ?? syntaxOf(language).outline(source);
  outlines.set(key, statements);
  return [...statements];
}

/** Top-level functions and classes, and methods as `Class.method`. */
export function definitions(path: string, source: string): Span[] {
  const spans = (statements: Statement[], prefix: string): Span[] =>
    statements.filter(isDefinition).flatMap(({ names: [name], startLine, endLine, members }) => {
      if (!name) return [];
      return [
        { path, name: prefix + name, startLine, endLine },
        ...spans(members, `${prefix}${name}.`),
      ];
    });
  return spans(outline(languageOf(path) ?? "", source), "");
}

/** True for a language that is not analysed, since nothing is known against the source. */
export function parses(language: string, source: string): boolean {
  return analysisOf(language)?.parses(source) ?? true;
}

export function importedModules(language: string, source: string): string[] {
  return [...new Set(analysisOf(language)?.modules.importedBy(source))];
}

export function isStandardModule(module: string, language: string): boolean {
  return analysisOf(language)?.modules.isStandard(module) ?? false;
}

/** The source up to where the body of its only function begins, if it says what that is for. */
export function documentedHeader(language: string, source: string): string | undefined {
  const [only, ...others] = outline(language, source).filter(isDefinition);
  if (only?.kind !== "function" || others.length > 0) return undefined;
  return analysisOf(language)?.documentedHeader(source, only);
}

export function undefinedNames(language: string, source: string): string[] {
  const analysis = analysisOf(language);
  if (!analysis?.parses(source)) return [];
  return unboundNames(source, outline(language, source), analysis.isGlobal);
}

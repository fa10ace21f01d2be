import type { Span } from "../record/files.ts";
import { hasBraceOutline, outlineBraces } from "./brace-outline.ts";
import { isScript, languageOf } from "./language.ts";
import { outlinePython, pythonModules } from "../../languages/python/syntax/outline.ts";
import { hasError, parsePython } from "../../languages/python/syntax/tree.ts";
import { outlineScript } from "../../languages/javascript/syntax/outline.ts";
import {
  moduleOf,
  nodesIn,
  parseScript,
  parseScriptLoosely,
} from "../../languages/javascript/syntax/tree.ts";
import { isDefinition, type Statement } from "./statement.ts";

/** The top-level statements. Of source with a syntax error, those that can still be made out. */
export function outline(language: string, source: string): Statement[] {
  if (language === "python") return outlinePython(source);
  if (hasBraceOutline(language)) return outlineBraces(language, source);
  return isScript(language) ? outlineScript(language, source) : [];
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

/** True for a language that has no parser here, since nothing is known against the source. */
export function parses(language: string, source: string): boolean {
  if (language === "python") return !hasError(parsePython(source));
  return !isScript(language) || parseScript(language, source) !== null;
}

/** Modules as the source names them, at any depth: `os.path`, `.sibling`, `node:fs`, `lodash/fp`. */
export function importedModules(language: string, source: string): string[] {
  if (language === "python") return [...new Set(pythonModules(source))];
  const tree = isScript(language) ? parseScriptLoosely(language, source).tree : null;
  return tree ? [...new Set(nodesIn(tree.program).flatMap((node) => moduleOf(node) ?? []))] : [];
}

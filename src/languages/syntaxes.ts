/// <reference types="vite/client" />
import type { Analysis } from "./analysis.ts";
import { LANGUAGES, profileOf } from "./index.ts";
import { defineSyntax, type Syntax } from "./syntax.ts";

const found = Object.values(
  import.meta.glob<Syntax>("./*/syntax/index.ts", { import: "default", eager: true }),
);

/** The table's languages, in its order. This loads every parser, so the command must not import it. */
export const SYNTAXES: readonly Syntax[] = LANGUAGES.map(
  (profile) => found.find(({ name }) => name === profile.name) ?? defineSyntax(profile),
);

export const FAILURES = SYNTAXES.flatMap(({ failures }) => failures ?? []);

/** A language that is not in the table has the defaults. */
export function syntaxOf(language: string): Syntax {
  return SYNTAXES.find(({ name }) => name === language) ?? defineSyntax(profileOf(language));
}

export function analysisOf(language: string): Analysis | undefined {
  return syntaxOf(language).analysis;
}

export function isAnalysed(language: string): boolean {
  return analysisOf(language) !== undefined;
}

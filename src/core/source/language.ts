import { profileOf, sourceLanguage } from "../../languages/index.ts";

/** Null for a file whose definitions we cannot find. */
export function languageOf(path: string): string | null {
  const language = sourceLanguage(path);
  return language !== null && profileOf(language).hasRunner ? language : null;
}

export function isScript(language: string): boolean {
  return language === "javascript" || language === "typescript";
}

export function hasParser(language: string): boolean {
  return language === "python" || isScript(language);
}

/** Snippets in it can be run, where its toolchain is installed. */
export function hasRunner(language: string): boolean {
  return profileOf(language).hasRunner;
}

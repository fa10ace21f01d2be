import { profileOf, sourceLanguage } from "../../languages/index.ts";

/** Null for a file whose definitions we cannot find. */
export function languageOf(path: string): string | null {
  const language = sourceLanguage(path);
  return language !== null && profileOf(language).hasRunner ? language : null;
}

/** Snippets in it can be run, where its toolchain is installed. */
export function hasRunner(language: string): boolean {
  return profileOf(language).hasRunner;
}

import { createCssVariablesTheme, createHighlighterCore, type ThemedToken } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";

const GRAMMARS = {
  python: () => import("shiki/langs/python.mjs"),
  typescript: () => import("shiki/langs/typescript.mjs"),
  tsx: () => import("shiki/langs/tsx.mjs"),
  go: () => import("shiki/langs/go.mjs"),
  rust: () => import("shiki/langs/rust.mjs"),
  java: () => import("shiki/langs/java.mjs"),
  sql: () => import("shiki/langs/sql.mjs"),
  shellscript: () => import("shiki/langs/shellscript.mjs"),
};
export type Grammar = keyof typeof GRAMMARS;

// The theme names CSS variables, so one set of tokens serves light and dark.
const theme = createCssVariablesTheme({ name: "jury" });
const highlighter = createHighlighterCore({
  themes: [theme],
  engine: createJavaScriptRegexEngine(),
});

export async function highlight(code: string, grammar: Grammar): Promise<ThemedToken[][]> {
  const shiki = await highlighter;
  if (!shiki.getLoadedLanguages().includes(grammar)) await shiki.loadLanguage(GRAMMARS[grammar]);
  return shiki.codeToTokensBase(code, {
    lang: grammar,
    theme: "jury",
    tokenizeMaxLineLength: 400,
    tokenizeTimeLimit: 2000,
  });
}

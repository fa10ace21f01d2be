import {
  createCssVariablesTheme,
  createHighlighterCore,
  type LanguageRegistration,
  type ThemedToken,
} from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";

const GRAMMARS = import.meta.glob<LanguageRegistration[]>(
  "../../src/languages/*/syntax/grammars/*.ts",
  { import: "default" },
);

// The theme names CSS variables, so one set of tokens serves light and dark.
const theme = createCssVariablesTheme({ name: "jury" });
const highlighter = createHighlighterCore({
  themes: [theme],
  engine: createJavaScriptRegexEngine(),
});

export async function highlight(code: string, grammar: string): Promise<ThemedToken[][]> {
  const shiki = await highlighter;
  const [, load] = Object.entries(GRAMMARS).find(([path]) => path.endsWith(`/${grammar}.ts`)) ?? [];
  if (load && !shiki.getLoadedLanguages().includes(grammar)) await shiki.loadLanguage(await load());
  return shiki.codeToTokensBase(code, {
    lang: grammar,
    theme: "jury",
    tokenizeMaxLineLength: 400,
    tokenizeTimeLimit: 2000,
  });
}

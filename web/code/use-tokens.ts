import { useEffect, useState } from "react";
import type { ThemedToken } from "shiki/core";
import { LANGUAGES } from "../../src/languages/index.ts";

/** `language` is a fence's tag, a language's name, or a file's path. */
function grammarOf(code: string, language: string | null): string | undefined {
  const word = language?.slice(language.lastIndexOf(".") + 1).toLowerCase() ?? "";
  const profile = LANGUAGES.find(
    ({ name, aliases, extensions, tag }) =>
      [name, ...aliases, ...extensions].includes(word) || tag?.test(word),
  );
  return profile?.grammar?.(code, word);
}

const LONGEST_CODE = 30_000;
/** Code that is still being written, or only scrolled past, is not worth colouring. */
const SETTLE_MS = 150;

/** Coloured tokens by line. Until they are ready, or if they never are, code is shown plain. */
export function useTokens(code: string, language: string | null): ThemedToken[][] | undefined {
  const [coloured, setColoured] = useState<{ code: string; tokens: ThemedToken[][] }>();
  const grammar = grammarOf(code, language);

  useEffect(() => {
    if (!grammar || code.length > LONGEST_CODE) return;
    const timer = setTimeout(() => {
      import("./highlighter.ts")
        .then(({ highlight }) => highlight(code, grammar))
        .then(
          (tokens) => setColoured({ code, tokens }),
          () => setColoured(undefined),
        );
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [code, grammar]);

  return coloured?.code === code ? coloured.tokens : undefined;
}

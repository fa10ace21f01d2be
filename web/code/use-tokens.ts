import { useEffect, useState } from "react";
import type { ThemedToken } from "shiki/core";
import type { Grammar } from "./highlighter.ts";

// TypeScript's grammar reads JavaScript too, and each grammar is a large download.
const GRAMMARS = new Map<string, Grammar>([
  ["python", "python"],
  ["py", "python"],
  ["javascript", "typescript"],
  ["js", "typescript"],
  ["typescript", "typescript"],
  ["ts", "typescript"],
  ["go", "go"],
]);
const LONGEST_CODE = 30_000;
/** Code that is still being written, or only scrolled past, is not worth colouring. */
const SETTLE_MS = 150;

/** Coloured tokens by line. Until they are ready, or if they never are, code is shown plain. */
export function useTokens(code: string, language: string | null): ThemedToken[][] | undefined {
  const [coloured, setColoured] = useState<{ code: string; tokens: ThemedToken[][] }>();
  const grammar = GRAMMARS.get(language ?? "");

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

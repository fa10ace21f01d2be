import { useEffect, useState } from "react";
import type { ThemedToken } from "shiki/core";
import type { Grammar } from "./highlighter.ts";

// TypeScript's grammar reads JavaScript too, and each grammar is a large download.
const NAMES: Record<Grammar, string[]> = {
  python: ["python", "py", "pyi"],
  typescript: ["typescript", "javascript", "ts", "mts", "cts", "js", "mjs", "cjs"],
  tsx: ["tsx", "jsx"],
  go: ["go", "golang"],
  rust: ["rust", "rs"],
  java: ["java"],
  sql: ["sql", "sqlite", "postgres", "postgresql"],
  shellscript: ["shell", "sh", "bash", "zsh"],
};

/** `language` is a language's name, or a file's path. */
function grammarOf(code: string, language: string | null): Grammar | undefined {
  const name = language?.slice(language.lastIndexOf(".") + 1).toLowerCase() ?? "";
  const grammar = (Object.keys(NAMES) as Grammar[]).find((key) => NAMES[key].includes(name));
  // JSX is written in files of any extension, but its grammar misreads `<T>(value: T) => …`.
  return grammar === "typescript" && /<\/\w*>|\s\/>/.test(code) ? "tsx" : grammar;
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

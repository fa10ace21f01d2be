import { languageOf } from "./language.ts";

/** Languages whose snippets cannot be run. Their projects can, through a test command. */
const OTHER_LANGUAGES: Record<string, string> = {
  c: "c h",
  cpp: "cc cpp cxx hh hpp",
  csharp: "cs",
  dart: "dart",
  elixir: "ex exs",
  haskell: "hs",
  kotlin: "kt kts",
  lua: "lua",
  perl: "pl pm",
  php: "php",
  r: "r",
  ruby: "rb",
  scala: "scala",
  svelte: "svelte",
  swift: "swift",
  vue: "vue",
  zig: "zig",
};
const BY_EXTENSION = new Map(
  Object.entries(OTHER_LANGUAGES).flatMap(([language, extensions]) =>
    extensions.split(" ").map((extension) => [extension, language]),
  ),
);

/** Null for a file that is not source code. */
export function sourceLanguage(path: string): string | null {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  return languageOf(path) ?? BY_EXTENSION.get(extension) ?? null;
}

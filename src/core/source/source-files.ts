import { languageOf } from "./language.ts";

/** Languages whose snippets cannot be run. Their projects can, through a test command. */
const OTHER_LANGUAGES: Record<string, string> = {
  bash: "bash zsh",
  c: "c h",
  clojure: "clj cljs",
  cpp: "cc cpp cxx cu hh hpp",
  cython: "pyx",
  erlang: "erl",
  fortran: "f90",
  fsharp: "fs",
  groovy: "groovy",
  julia: "jl",
  "objective-c": "m mm",
  ocaml: "ml",
  powershell: "ps1",
  solidity: "sol",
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

const BY_INTERPRETER: Record<string, string> = {
  python: "python",
  node: "javascript",
  ruby: "ruby",
  perl: "perl",
  php: "php",
};

/** Null for a file that is not source code. A script with no extension is known by its first line. */
export function sourceLanguage(path: string, text = ""): string | null {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  const language = languageOf(path) ?? BY_EXTENSION.get(extension);
  if (language || !text.startsWith("#!")) return language ?? null;
  const [first = ""] = text.split("\n", 1);
  return Object.entries(BY_INTERPRETER).find(([name]) => first.includes(name))?.[1] ?? "bash";
}

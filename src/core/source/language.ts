const BY_EXTENSION: Record<string, string> = {
  py: "python",
  pyi: "python",
  js: "javascript",
  mjs: "javascript",
  cjs: "javascript",
  jsx: "javascript",
  ts: "typescript",
  mts: "typescript",
  cts: "typescript",
  tsx: "typescript",
  go: "go",
  rs: "rust",
  java: "java",
  sh: "bash",
  sql: "sql",
};

/** Null for a file whose definitions we cannot find. */
export function languageOf(path: string): string | null {
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  return Object.hasOwn(BY_EXTENSION, extension) ? (BY_EXTENSION[extension] ?? null) : null;
}

export function isScript(language: string): boolean {
  return language === "javascript" || language === "typescript";
}

export function hasParser(language: string): boolean {
  return language === "python" || isScript(language);
}

/** Snippets in it can be run, where its toolchain is installed. */
export function hasRunner(language: string): boolean {
  return language === "postgresql" || Object.values(BY_EXTENSION).includes(language);
}

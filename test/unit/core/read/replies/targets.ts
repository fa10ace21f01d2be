import type { Files } from "../../../../../src/core/record/files.ts";
import type { Entry } from "../../../../../src/core/record/intake.ts";
import type { Target } from "../../../../../src/core/read/replies/target.ts";

export function target(mainFile: string, entry: Partial<Entry> = {}, files: Files = {}): Target {
  const languages: Record<string, string> = {
    py: "python",
    js: "javascript",
    ts: "typescript",
    go: "go",
    rb: "ruby",
  };
  const language = languages[mainFile.slice(-2)] ?? "";
  return {
    language,
    mainFile,
    files,
    entry: { shape: "function", name: "double", stub: null, ...entry },
  };
}

export function fence(code: string, info = ""): string {
  return `\`\`\`${info}\n${code}\n\`\`\`\n`;
}

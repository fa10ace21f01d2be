import { defineProfile } from "../../profile.ts";
import { assertion } from "./assertion.ts";

export const javascript = defineProfile({
  name: "javascript",
  title: "JavaScript",
  extensions: ["js", "mjs", "cjs", "jsx"],
  aliases: ["js", "mjs", "cjs", "jsx", "node", "nodejs", "node.js", "ecmascript"],
  interpreter: "node",
  tag: /^(jsx?|[cm]js|javascript|node(js)?|tsx?|typescript)$/,
  mentions: {
    plain: "javascript|node\\.?js|js",
    ambiguous: "Node|node(?= script)",
    extension: "js|mjs",
  },
  signs:
    /\bfunction\b ?\*? ?[\w$]{0,80} ?\(|^[ \t]{0,40}(?:const|let|var|export) |\bconsole\.|\) ?=> ?[{(\w]|\bexpect\(|\bassert\.\w+\(|^class \w+.{0,80}\{|\.[cm]?js:\d+/m,
  // TypeScript's grammars read JavaScript too, and each is a large download. JSX is written in
  // files of any extension, but its grammar misreads `<T>(value: T) => …`.
  grammar: (code, tag) => (tag.endsWith("sx") || /<\/\w*>|\s\/>/.test(code) ? "tsx" : "typescript"),
  testFramework: "vitest",
  assertion,
});

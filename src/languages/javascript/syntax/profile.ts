import { defineProfile } from "../../profile.ts";
import { assertion } from "./assertion.ts";

export const javascript = defineProfile({
  name: "javascript",
  title: "JavaScript",
  extensions: ["js", "mjs", "cjs", "jsx"],
  aliases: ["js", "mjs", "cjs", "jsx", "node", "nodejs", "node.js", "ecmascript"],
  interpreter: "node",
  testName: /^(tests?\.[cm]?[jt]s|(test[-_].*|.*[-_.](test|spec))\.[cm]?[jt]sx?)$/,
  testConfiguration:
    /^(\.mocharc\.\w+|mocha\.opts|(jest|vitest?)\.(config|setup|workspace)\.\w+|setupTests\.\w+)$/,
  tag: /^(jsx?|[cm]js|javascript|node(js)?|tsx?|typescript)$/,
  mentions: {
    plain: "javascript|node\\.?js|js",
    ambiguous: "Node|node(?= script)",
    extension: "js|mjs",
  },
  signs:
    /\bfunction\b ?\*? ?[\w$]{0,80} ?\(|^[ \t]{0,40}(?:const|let|var|export) |\bconsole\.|\) ?=> ?[{(\w]|\bexpect\(|\bassert\.\w+\(|^class \w+.{0,80}\{|\.[cm]?js:\d+/m,
  isSuggestedBy(prose) {
    const hasOwnWords =
      /===|\bconsole\.log|\bPromise\b|\bRangeError\b|\bnew [A-Z]\w{0,40}\(|(?:returns?|gives|>) `?undefined/.test(
        prose,
      );
    const isCamel = /\b[a-z]{1,40}[A-Z]\w{0,40}\(/.test(prose);
    // `true` alone is also English, and how LeetCode writes.
    const hasValue = /(?:returns?|gives|[>=[(,]) ?`?(?:true|false|null)\b|\{ ?\w{1,40}: /.test(
      prose,
    );
    return hasOwnWords || (isCamel && hasValue);
  },
  // TypeScript's grammars read JavaScript too, and each is a large download. JSX is written in
  // files of any extension, but its grammar misreads `<T>(value: T) => …`.
  grammar: (code, tag) => (tag.endsWith("sx") || /<\/\w*>|\s\/>/.test(code) ? "tsx" : "typescript"),
  testFramework: "vitest",
  assertion,
});

import { profileOf } from "../../languages/index.ts";
import type { Profile } from "../../languages/profile.ts";
import type { Mention } from "./rename.ts";

// No literal needs its closing mark, so that broken source cannot make a pattern backtrack.
const SLASH_COMMENT = /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/.source;
const LITERALS: Record<Profile["comment"], RegExp> = {
  "//": new RegExp(
    String.raw`${SLASH_COMMENT}|\br#"[^]*?(?:"#|$)|"""[^]*?(?:"""|$)|"(?:\\[^]|[^"\\])*"?|\x60[^\x60]*\x60?|(?<![&<])'(?:\\.|[^'\\\n]){0,200}'(?!\w)`,
    "g",
  ),
  "--": /(?<comment>--.*|\/\*[^]*?(?:\*\/|$))|'(?:''|[^'])*'?|\$(\w*)\$[^]*?(?:\$\2\$|$)/g,
  "#": /(?<comment>(?<!\S)#.*)|(?<!<)<<-? ?['"]?([A-Za-z]\w*)[^]*?(?:\n\t*\2\b|$)|\\[^]|'[^']*'?|"(?:\\[^]|\$\((?:[^()]|\([^()]{0,200}\)){0,400}\)|[^"\\])*"?/g,
};

/** A statement and where it starts. `code` is its text with comments and literals masked. */
export interface Piece {
  text: string;
  code: string;
  from: number;
}

/** The source at the same length, with comments as spaces and each literal as `"___"`. */
export function masked(language: string, source: string): string {
  const pattern = LITERALS[profileOf(language).comment];
  return source.replace(pattern, (text: string, comment?: string) =>
    comment === undefined
      ? `"${"_".repeat(text.length)}`.slice(0, text.length - 1) + '"'
      : text.replace(/./g, " "),
  );
}

/** Cuts the source after each mark that is outside all brackets and that `ends` accepts. */
export function cut(
  language: string,
  source: string,
  marks: RegExp,
  ends: (mark: string, before: string, after: string) => boolean,
): Piece[] {
  const code = masked(language, source);
  const pieces: Piece[] = [];
  let start = 0;
  let depth = 0;
  const take = (end: number): void => {
    const own = code.slice(start, end).trim();
    const from = code.indexOf(own, start);
    if (own !== "") pieces.push({ text: source.slice(from, from + own.length), code: own, from });
    start = end;
  };
  for (const { 0: mark, index } of code.matchAll(marks)) {
    if (/^(?:[([{<]|if|do|case)$/.test(mark)) depth++;
    else if (/^(?:[)\]}>]|fi|done|esac)$/.test(mark)) depth = Math.max(0, depth - 1);
    else if (
      depth === 0 &&
      ends(mark, code.slice(start, index).trim(), code.slice(index, index + 80))
    )
      take(index + 1);
  }
  take(code.length);
  return pieces;
}

/** The parts of a list, such as a call's arguments. `<` after a type's name opens a bracket. */
export function splitAt(language: string, source: string, separator: "," | ":"): string[] {
  const marks = new RegExp(
    String.raw`[()[\]{}]|(?<=\b[A-Z]\w*(?:::)?)<(?=[\w&?, <>[\]]*>)|(?<=<[\w&?, <>[\]]{0,80})>|(?<!:)${separator}(?!:)`,
    "g",
  );
  return cut(language, source, marks, () => true).map(({ text, code }) =>
    code.endsWith(separator) ? text.slice(0, -1).trimEnd() : text,
  );
}

/** The top-level statements of a language with braces and semicolons. */
export function bracedStatements(language: string, source: string): Piece[] {
  return cut(language, source, /[()[\]{};\n]/g, (mark, before, after) => {
    if (mark === ";" || /^\s*assert/.test(after)) return true;
    // A directive ends with its line. An attribute belongs to what follows it.
    if (/^#(?!\[)/.test(before)) return !before.endsWith("\\");
    return before.endsWith("}") && !/^\s*(?:else\b|catch\b|finally\b|[.;])/.test(after);
  });
}

/** The words outside comments and literals that follow no dot. */
export function plainMentions(language: string, source: string): Mention[] {
  const words = masked(language, source).matchAll(
    /(?<![\p{L}\d_"]|(?<!\.)\.)[\p{L}_][\p{L}\d_]*/gu,
  );
  return Array.from(words, ({ 0: name, index }) => ({
    name,
    from: index,
    to: index + name.length,
  }));
}

/** What is between a piece's last pair of braces. */
export function bodyOf({ text, code, from }: Piece): Pick<Piece, "text" | "from"> {
  let start = code.lastIndexOf("}");
  const end = start;
  for (let depth = 1; depth > 0 && start > 0; ) {
    start--;
    depth += Number(code[start] === "}") - Number(code[start] === "{");
  }
  return { text: text.slice(start + 1, Math.max(0, end)), from: from + start + 1 };
}

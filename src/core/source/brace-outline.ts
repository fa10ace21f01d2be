import { bodyOf, type Piece, statementsOf } from "./lexing.ts";
import { lineFinder } from "./lines.ts";
import type { Statement } from "./statement.ts";

export const ANNOTATIONS = /^(?:(?:#!?\[.*?\]|@\w+(?:\(.*?\))?)\s*)*/;

/** How each kind of statement begins. The groups of a match make its name. */
const HEADERS: Record<string, Partial<Record<Statement["kind"], RegExp>>> = {
  go: {
    function: /^func\s*(?:\(\s*(?:\w+\s+)?\*?\s*(\w+)[^)]*\)\s*)?([\p{L}\d_]+)/u,
    type: /^type (\w+)/,
  },
  rust: {
    function: /^(?:(?:pub(?:\(\w+\))?|const|async|unsafe) )*fn (\w+)/,
    class: /^impl(?:<.{0,80}?>)? (\w+)(?!\w|.{0,80} for )/,
    type: /^(?:pub(?:\(\w+\))? )?(?:struct|enum|trait|type) (\w+)/,
  },
  java: {
    class:
      /^(?:(?:public|private|final|abstract|static|sealed) )*(?:class|record|enum|interface) (\w+)/,
    function: /^(?!new |else |return )(?:[\w<>[\],.?]+ ){1,12}(\w+) ?\([^=;{]*\{/,
  },
  bash: { function: /^function ([\w:-]+)|^([\w:-]+) ?\(\)/ },
};

export function hasBraceOutline(language: string): boolean {
  return Object.hasOwn(HEADERS, language);
}

export function headerOf(language: string, piece: Piece): Pick<Statement, "kind" | "names"> | null {
  const code = piece.code.replace(ANNOTATIONS, "");
  for (const kind of ["class", "type", "function"] as const) {
    const match = HEADERS[language]?.[kind]?.exec(code);
    if (match) return { kind, names: [match.slice(1).filter(Boolean).join(".")] };
  }
  return null;
}

/** The definitions of a language that has no parser here, found by their headers and braces. */
export function outlineBraces(language: string, source: string): Statement[] {
  const lineAt = lineFinder(source);
  const read = (text: string, offset: number, isTop: boolean): Statement[] =>
    statementsOf(language, text).flatMap((piece) => {
      const header = headerOf(language, piece);
      if (!header) return [];
      const body = isTop && header.kind === "class" ? bodyOf(piece) : null;
      const members = body ? read(body.text, offset + body.from, false) : [];
      // Java keeps its functions in a class.
      const isHolder =
        header.names[0] === "Solution" || /\bstatic [^=;{]{1,200}\(/.test(piece.code);
      if (language === "java" && isHolder && members.length > 0) return members;
      const start = offset + piece.from;
      const lines = { startLine: lineAt(start), endLine: lineAt(start + piece.text.length - 1) };
      return { ...header, ...lines, uses: piece.code.match(/\w+(?=\()/g) ?? [], members };
    });
  return read(source, 0, true);
}

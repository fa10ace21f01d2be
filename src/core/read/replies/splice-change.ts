import type { Statement } from "../../source/statement.ts";

/** The lines of the file, and of the reply that goes into it. */
export interface Sides {
  language: string;
  file: string[];
  reply: string[];
  isElided: (line: string) => boolean;
}

/** Replaces `count` lines of the file from the index `start`. */
export interface Change {
  start: number;
  count: number;
  lines: string[];
}

export function linesOf({ startLine, endLine }: Statement, lines: string[]): string[] {
  return lines.slice(startLine - 1, endLine);
}

export function replacing({ startLine, endLine }: Statement, lines: string[]): Change {
  return { start: startLine - 1, count: endLine - startLine + 1, lines };
}

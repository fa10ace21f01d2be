import { analysisOf } from "../../../languages/syntaxes.ts";
import { parses } from "../../source/definitions.ts";
import { dedent, indentOf, isBlank, trimLines } from "../../source/lines.ts";

const KEYWORD =
  /^(?:def|class|async|if|elif|else|for|while|try|except|finally|with|return|function|const|let|var|export|import|assert)\b/;

/** Finds the code in text that has no fences, and gives the rest as prose. */
export function splitUnfenced(language: string, text: string): { code: string[]; prose: string } {
  const start = analysisOf(language)?.editing.codeStart;
  if (!start) return { code: [], prose: text };
  // One backtick at each end is sometimes meant as a fence.
  const lines = text.replace(/^ *`((?:def|function|class) [^`]+\n[^`]+)`/gm, "$1\n\n").split("\n");
  const isAllCode = lines.some((line) => start.test(line.trim()) || /^\s*return\b/.test(line));
  if (isAllCode && parses(language, dedent(text))) return { code: [trimLines(text)], prose: "" };
  const code: string[] = [];
  const prose: string[] = [];
  for (let index = 0; index < lines.length; ) {
    const line = lines[index] ?? "";
    if (start.test(line.trim())) {
      const end = endOfCode(language, lines, index);
      code.push(trimLines(lines.slice(index, end).join("\n")));
      index = end;
    } else {
      prose.push(line);
      index++;
    }
  }
  return { code, prose: prose.join("\n").trim() };
}

function endOfCode(language: string, lines: string[], start: number): number {
  const margin = indentOf(lines[start] ?? "").length;
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const depth = indentOf(line).length;
    if (isBlank(line) || depth > margin) continue;
    // A tokenizer often leaves one stray space before a reply's first line.
    if (depth < margin - 1 || isProse(language, line.trim())) return index;
  }
  return lines.length;
}

function isProse(language: string, line: string): boolean {
  if (/^(`|-{3}|\*\*|[-*] \w|\d+\. )/.test(line))
    return analysisOf(language)?.editing.isIndented || !line.startsWith("* ");
  if (KEYWORD.test(line) || !/^\p{L}/u.test(line)) return false;
  return (
    /^[\p{L}'’,]+(?: [\p{L}`'"]|[:!.]$)/u.test(line) &&
    (line.endsWith(":") || !parses(language, line))
  );
}

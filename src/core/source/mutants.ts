import { lineFinder, replaceRanges } from "./lines.ts";
import { analysisOf } from "../../languages/syntaxes.ts";

/** One line of a file, gone slightly wrong. */
export interface LineFault {
  line: number;
  text: string;
}

/** Every slip that could be planted in the source. The words of errors are left alone. */
export function possibleFaults(language: string, source: string): LineFault[] {
  const { code = source, edits = [] } = analysisOf(language)?.faults(source) ?? {};
  const lineAt = lineFinder(code);
  const lines = source.split("\n");

  return edits.flatMap(({ from, to, text }) => {
    const line = lineAt(from);
    const [written = "", old] = [lines[line - 1], code.slice(from, to)];
    // TypeScript's tree is of code without its types, so the place is found by what follows it.
    const rest = code.slice(from).split("\n", 1)[0] ?? "";
    const isUnique = written.indexOf(old) === written.lastIndexOf(old);
    const at = written.endsWith(rest) ? written.length - rest.length : written.indexOf(old);
    if (old.includes("\n") || at < 0 || !(isUnique || written.endsWith(rest))) return [];
    return { line, text: replaceRanges(written, [{ from: at, to: at + old.length, text }]) };
  });
}

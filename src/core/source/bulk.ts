import type { Shape } from "../../languages/analysis.ts";
import { indentOf, isBlank } from "./lines.ts";
import { analysisOf } from "../../languages/syntaxes.ts";

/** Packing code into long lines makes it no shorter. */
const LINE_WIDTH = 100;

/** Lines of code without comments and docstrings, and the deepest nesting of branches and loops. */
export function bulkOf(language: string, source: string): { lines: number; nesting: number } {
  const lines = source.split("\n");
  const { rows, depths } = analysisOf(language)?.shape(source) ?? indentedShape(lines);
  const widths = [...new Set(rows)].map((row) => lines[row - 1]?.trim().length ?? 0);
  return {
    lines: widths.reduce((sum, width) => sum + Math.ceil(width / LINE_WIDTH), 0),
    nesting: Math.max(0, ...depths),
  };
}

/** For a language that is not analysed. */
function indentedShape(lines: string[]): Shape {
  const code = [...lines.entries()].filter(
    ([, line]) => !isBlank(line) && !/^\s*(\/\/|#|--)/.test(line),
  );
  const margins = new Set(code.map(([, line]) => indentOf(line)));
  return { rows: code.map(([index]) => index + 1), depths: [margins.size - 2] };
}

import type { ChangedCode } from "../source/changed-code.ts";
import { listed } from "./text.ts";

const RANGES_NAMED = 12;
const FILES_NAMED = 8;

/** "lines 3 and 7–9 of cart.py". */
export function lineRanges(
  changed: Pick<ChangedCode, "path" | "lines">[],
  showPath = (path: string): string => path,
): string {
  const files = [...Map.groupBy(changed, ({ path }) => path)].map(([path, own]) => {
    const lines = [...new Set(own.flatMap((code) => code.lines))].sort((a, b) => a - b);
    const starts = lines.filter((line, index) => lines[index - 1] !== line - 1);
    const ends = lines.filter((line, index) => lines[index + 1] !== line + 1);
    const ranges = starts.map((start, index) =>
      start === ends[index] ? `${start}` : `${start}–${ends[index]}`,
    );
    const named =
      ranges.length > RANGES_NAMED ? [...ranges.slice(0, RANGES_NAMED), "more"] : ranges;
    return `${lines.length === 1 ? "line" : "lines"} ${listed(named)} of ${showPath(path)}`;
  });
  const rest = files.length - FILES_NAMED;
  return (rest > 0 ? [...files.slice(0, FILES_NAMED), `lines of ${rest} more files`] : files).join(
    "; ",
  );
}

import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import { canEncode, CODECS, type Encoding } from "./file-format.ts";
import { COUNTS, type Hunk } from "./read-diff.ts";

/**
 * Applies hunks to a file's bytes as `git apply` does, so that they can change line ends and
 * encodings too. Null unless every one fits byte for byte. `encoding` is the patch's own.
 */
export function applyExactly(
  bytes: Uint8Array,
  hunks: Hunk[],
  encoding: Encoding,
): Uint8Array | null {
  // One character a byte, each line with its end.
  let lines: string[] = latin1toString(bytes).match(/[^\n]*\n|[^\n]+/g) ?? [];
  for (const { header, body } of hunks) {
    const [counts, , oldCount = 1, start, newCount = 1] = COUNTS.exec(header) ?? [];
    if (!counts || !canEncode(body.join(), encoding)) return null;
    const marked = body
      .slice(0, body.findLastIndex((line) => /^[-+ \\]/.test(line)) + 1)
      .map((line) => latin1toString(CODECS[encoding].encode(line || " ")));
    const [old, fresh] = [sideOf(marked, "-"), sideOf(marked, "+")];
    if (old.length !== Number(oldCount) || fresh.length !== Number(newCount)) return null;

    const expected = Number(start) - Number(fresh.length > 0);
    const place = placeOf(old, lines, Math.min(expected, lines.length));
    if (place === undefined) return null;
    lines = [...lines.slice(0, place), ...fresh, ...lines.slice(place + old.length)];
  }
  return latin1fromString(lines.join(""));
}

function sideOf(marked: string[], sign: "-" | "+"): string[] {
  return marked.flatMap((line, index) => {
    if (!line.startsWith(sign) && !line.startsWith(" ")) return [];
    return line.slice(1) + (marked[index + 1]?.startsWith("\\") ? "" : "\n");
  });
}

/** The nearest place that fits, and the later of two that are as near. */
function placeOf(old: string[], lines: string[], expected: number): number | undefined {
  const fits = (start: number): boolean =>
    start >= 0 && old.every((line, offset) => lines[start + offset] === line);
  for (let distance = 0; distance <= lines.length; distance++) {
    const place = [expected + distance, expected - distance].find(fits);
    if (place !== undefined) return place;
  }
  return undefined;
}

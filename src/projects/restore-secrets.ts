import { diffArrays } from "diff";
import { indentOf } from "../core/source/lines.ts";

/**
 * Puts a file's secrets back into a proposal's version of it. Blanking keeps each line where it
 * was, so a line that the proposal kept, moved or indented can be traced to the original.
 */
export function restoreSecrets(original: string, blanked: string, proposed: string): string {
  const originalLines = original.split("\n");
  const blankedLines = blanked.split("\n");
  const proposedLines = proposed.split("\n");
  const restored: (string | undefined)[] = [];
  /** Blanked lines that are no longer in place: their originals, by their text. */
  const displaced = new Map<string, string[]>();

  let at = 0;
  for (const { added, removed, value } of diffArrays(blankedLines, proposedLines)) {
    for (const line of value) {
      const real = added ? undefined : originalLines[at++];
      if (!removed) restored.push(real);
      else if (real !== undefined && real !== line) {
        displaced.set(line.trim(), [...(displaced.get(line.trim()) ?? []), real.trim()]);
      }
    }
  }

  const moved = (line: string): string => {
    const real = displaced.get(line.trim())?.shift();
    return real === undefined ? line : indentOf(line) + real;
  };
  return proposedLines.map((line, index) => restored[index] ?? moved(line)).join("\n");
}

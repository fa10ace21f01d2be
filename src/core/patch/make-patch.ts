import { structuredPatch } from "diff";
import type { FileFormat, Files } from "../record/files.ts";
import { binaryPatch } from "./binary-patch.ts";
import { encodeFile, PLAIN_FORMAT, storedText } from "./file-format.ts";
import { fileAt, quotePath } from "./paths.ts";

/**
 * A patch that `git apply` accepts on the user's own bytes. `after` holds the changed and new files.
 * It names no mode for a file that exists, so git leaves the mode as it is.
 */
export function makePatch(
  before: Files,
  after: Files,
  formats: Record<string, FileFormat>,
): string {
  return Object.entries(after)
    .filter(([path, text]) => fileAt(before, path) !== text)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, text]) => {
      const format = Object.hasOwn(formats, path) ? formats[path] : undefined;
      return filePatch(path, fileAt(before, path), text, format ?? PLAIN_FORMAT);
    })
    .join("");
}

function filePatch(
  path: string,
  before: string | undefined,
  after: string,
  format: FileFormat,
): string {
  const [oldName, newName] = [quotePath(`a/${path}`), quotePath(`b/${path}`)];
  const header = `diff --git ${oldName} ${newName}\n`;
  if (before === undefined) {
    const mode = `new file mode ${format.executable ? "100755" : "100644"}\n`;
    return header + mode + (after === "" ? "" : textPatch("/dev/null", newName, "", after));
  }
  if (format.encoding !== "utf-8") {
    return header + binaryPatch(encodeFile(before, format), encodeFile(after, format, before));
  }
  return (
    header +
    textPatch(oldName, newName, storedText(before, format), storedText(after, format, before))
  );
}

function textPatch(oldName: string, newName: string, before: string, after: string): string {
  // A tab marks the end of a name that has spaces.
  const ended = (name: string): string => (name.includes(" ") ? `${name}\t` : name);
  const range = (start: number, count: number): string =>
    `${count === 0 ? start - 1 : start},${count}`;
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 3 });
  const lines = hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  return `--- ${ended(oldName)}\n+++ ${ended(newName)}\n${lines.join("\n")}\n`;
}

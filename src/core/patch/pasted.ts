// Code that was pasted came from somewhere in a file that we never saw.
import { applyPatch, parsePatch } from "diff";
import { Refusal } from "../refusal.ts";
import { decodeFile } from "./file-format.ts";
import { makePatch } from "./make-patch.ts";
import { relativeToFolder } from "./plain-diff.ts";

/** The first of these patches of pasted code that fits, made again for the very bytes of the file that it came from. */
export function patchForFile(patches: string[], name: string, bytes: Uint8Array): string {
  const file = decodeFile(bytes);
  const compareLine = (_: number, line = "", __: string, wanted: string): boolean =>
    line.trimEnd() === wanted.trimEnd();
  const parts = patches
    .flatMap((patch) => parsePatch(patch))
    .filter(({ oldFileName, hunks }) => hunks.length > 0 && oldFileName !== "/dev/null");
  const results = parts.map((part) =>
    file ? applyPatch(file.text, part, { compareLine }) : false,
  );
  const fitting = results.findIndex((text) => text !== false);
  const changed = results[fitting];
  if (!file || typeof changed !== "string") {
    const message = `The code that you pasted is not in ${name}, or has changed there. Choose another file, or copy the new code over the old.`;
    throw new Refusal("patch_misfit", message);
  }
  if (parts[fitting]?.hunks.some(({ lines }) => placesOf(lines, file.text) > 1)) {
    const message = `The code that you pasted is in ${name} more than once. Copy the new code over the one that you meant.`;
    throw new Refusal("patch_misfit", message);
  }
  const before = { files: { [name]: file.text }, formats: { [name]: file.format } };
  return relativeToFolder(makePatch(before, { files: { [name]: changed } }));
}

/** How many times a hunk's old lines stand in a text. */
function placesOf(hunk: string[], text: string): number {
  const joined = (lines: string[]): string =>
    `\n${lines.map((line) => line.trimEnd()).join("\n\n")}\n`;
  const old = hunk.filter((line) => /^[ -]/.test(line)).map((line) => line.slice(1));
  return joined(text.split("\n")).split(joined(old)).length - 1;
}

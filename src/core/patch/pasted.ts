// Code that was pasted came from somewhere in a file that we never saw.
import { applyPatch, parsePatch } from "diff";
import { Refusal } from "../refusal.ts";
import { decodeFile } from "./file-format.ts";
import { makePatch } from "./make-patch.ts";
import { relativeToFolder } from "./delivered-patch.ts";

/** The first of these patches of pasted code that fits, made again for the very bytes of the file that it came from. */
export function patchForFile(patches: string[], name: string, bytes: Uint8Array): string {
  const file = decodeFile(bytes);
  const compareLine = (_: number, line = "", __: string, wanted: string): boolean =>
    line.trimEnd() === wanted.trimEnd();
  const changed = patches
    .flatMap((patch) => parsePatch(patch))
    .filter(({ oldFileName, hunks }) => hunks.length > 0 && oldFileName !== "/dev/null")
    .map((part) => (file ? applyPatch(file.text, part, { compareLine }) : false))
    .find((text) => text !== false);
  if (!file || changed === undefined) {
    const message = `The code that you pasted is not in ${name}, or has changed there. Choose another file, or copy the new code over the old.`;
    throw new Refusal("patch_misfit", message);
  }
  const before = { files: { [name]: file.text }, formats: { [name]: file.format } };
  return relativeToFolder(makePatch(before, { files: { [name]: changed } }));
}

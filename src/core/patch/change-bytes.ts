import { fromBase64 } from "@exodus/bytes/base64.js";
import type { Change, KnownFiles } from "../record/files.ts";
import { encodeFile, PLAIN_FORMAT } from "./file-format.ts";
import { fileAt } from "./paths.ts";

/** The bytes of each file that a change writes. What runs and what is delivered both come from here. */
export function bytesAfter(
  { files, bytes = {} }: Change,
  before: KnownFiles,
): Map<string, Uint8Array> {
  const written = new Map<string, Uint8Array>();
  for (const [path, text] of Object.entries(files)) {
    if (!Object.hasOwn(bytes, path)) written.set(path, bytesOfText(before, path, text));
  }
  for (const [path, text] of Object.entries(bytes)) written.set(path, fromBase64(text));
  return written;
}

/** A text, stored as the file at this path is. Throws `Unwritable`. */
export function bytesOfText(
  { files, formats }: KnownFiles,
  path: string,
  text: string,
): Uint8Array {
  return encodeFile(text, fileAt(formats, path) ?? PLAIN_FORMAT, fileAt(files, path), path);
}

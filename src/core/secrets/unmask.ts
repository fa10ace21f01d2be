import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { decodeFile, encodeFile } from "../patch/file-format.ts";
import type { Change } from "../record/files.ts";
import type { Secret } from "../record/secret.ts";
import { mapStrings } from "./mask-data.ts";
import { PLACEHOLDER } from "./placeholder.ts";

/** A copy with the real values. For a model's text, `whyMisplaced` must have found nothing first. */
export function unmask<Data>(data: Data, secrets: readonly Secret[]): Data {
  if (secrets.length === 0) return data;
  const values = new Map(secrets.map(({ placeholder, value }) => [placeholder, value]));
  return mapStrings(data, (text) => text.replace(PLACEHOLDER, (word) => values.get(word) ?? word));
}

/** The same for the files that a change gives as bytes, each in its own encoding. */
export function unmaskBytes(change: Change, secrets: readonly Secret[]): Change {
  const bytes = mapStrings(change.bytes, (base64) => {
    const file = decodeFile(fromBase64(base64));
    return file ? toBase64(encodeFile(unmask(file.text, secrets), file.format, file.text)) : base64;
  });
  return { ...change, bytes };
}

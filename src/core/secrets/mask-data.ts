// Masks whatever a record holds, so that a new field is covered without being named here.
import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { z } from "zod";
import { hashText } from "../hash.ts";
import { decodeFile, encodeFile } from "../patch/file-format.ts";
import { Fact } from "../record/event.ts";
import type { Masker } from "./masker.ts";

/** The record's own names for things, which must still match each other afterwards. */
const NAMES =
  /^(?:id|seat|author|parent|language|model|placeholder|paths?|mainFile|removed|environment)$|Ids?$/;
/** Digests of real text, against which a guess at a weak password could be checked. */
const DIGESTS = /^(?:hash|key|unwanted|probes)$/;
const BINARY_PATCH = /^GIT binary patch\n(?:(?!diff --git ).*\n)*/gm;

let constants: Set<unknown> | undefined;

/** Every word of the record's schema, such as "verified", whatever secret it resembles. */
function isConstant(text: string): boolean {
  if (!constants) {
    const all = (constants = new Set());
    JSON.stringify(z.toJSONSchema(Fact, { unrepresentable: "any" }), (key, value: unknown) => {
      if (key === "const" || key === "enum") for (const word of [value].flat()) all.add(word);
      return value;
    });
  }
  return constants.has(text);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function mapValues(value: object, change: (value: unknown, key: string) => unknown): object {
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, change(inner, key)]));
}

/** A copy with each string changed. */
export function mapStrings<Data>(data: Data, change: (text: string) => string): Data {
  if (typeof data === "string") return change(data) as Data;
  if (Array.isArray(data)) return data.map((item: unknown) => mapStrings(item, change)) as Data;
  return isObject(data) ? (mapValues(data, (inner) => mapStrings(inner, change)) as Data) : data;
}

/** A placeholder has no place in a binary file, so one that holds a secret is left empty. */
export function maskBytes(masker: Masker, path: string, bytes: Uint8Array): Uint8Array {
  const file = decodeFile(bytes);
  if (!file) return masker.hasSecretIn(path) ? new Uint8Array() : bytes;
  const masked = masker.file(path, file.text);
  return masked === file.text ? bytes : encodeFile(masked, file.format, file.text);
}

/** A copy of a fact, or of any part of one, with placeholders. With a salt its digests change too. */
export function maskData<Data>(data: Data, masker: Masker, salt?: string): Data {
  function salted(text: string): string {
    if (!/^[\da-f]{8,}$/.test(text)) return masker.text(text);
    return salt === undefined ? text : hashText(salt + text).slice(0, text.length);
  }

  function walk(value: unknown, key: string, parent: string): unknown {
    if (NAMES.test(key)) return value;
    if (DIGESTS.test(key)) return mapStrings(value, salted);
    if (typeof value === "string") {
      if (isConstant(value) && parent !== "behaviour") return value;
      // A binary patch is the whole file, compressed.
      return masker.text(
        key === "patch" ? value.replace(BINARY_PATCH, "Binary files differ\n") : value,
      );
    }
    if (Array.isArray(value)) return value.map((item: unknown) => walk(item, key, parent));
    if (!isObject(value)) return value;
    if (key === "secrets") return { ...value, value: value.placeholder };
    if (key === "files" && parent !== "behaviour") {
      return mapValues(value, (text, path) => masker.file(path, String(text)));
    }
    if (key === "bytes") {
      return mapValues(value, (text, path) =>
        toBase64(maskBytes(masker, path, fromBase64(String(text)))),
      );
    }
    return mapValues(value, (inner, innerKey) => walk(inner, innerKey, key));
  }

  return walk(data, "", "") as Data;
}

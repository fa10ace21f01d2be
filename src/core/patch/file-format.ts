import { createSinglebyteDecoder, createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { utf8toString } from "@exodus/bytes/utf8.js";
import { utf16fromStringLoose, utf16toString } from "@exodus/bytes/utf16.js";
import { diffArrays } from "diff";
import type { FileFormat } from "../record/files.ts";
import { Refusal } from "../refusal.ts";

export interface Decoded {
  text: string;
  format: FileFormat;
}

export type Encoding = FileFormat["encoding"];

export const PLAIN_FORMAT: FileFormat = {
  encoding: "utf-8",
  bom: false,
  lineEnd: "lf",
  executable: false,
};

interface Codec {
  name: string;
  /** Matches what a text file in this encoding reads as. */
  plausible: RegExp;
  /** Each throws on what the encoding cannot hold. */
  decode(bytes: Uint8Array): string;
  encode(text: string): Uint8Array;
}

const BOM = "\uFEFF";
const LINE_ENDS = {
  lf: { usual: "\n", odd: "\r\n" },
  crlf: { usual: "\r\n", odd: "\n" },
  cr: { usual: "\r", odd: "\n" },
};
const decodeWindows = createSinglebyteDecoder("windows-1252");
const encodeWindows = createSinglebyteEncoder("windows-1252");

function utf16(order: "uint8-le" | "uint8-be"): Codec {
  return {
    name: "UTF-16",
    plausible: /^[\uFEFF\t-\r -\u00ff][^\0]*$/,
    decode: (bytes) => utf16toString(bytes, order),
    encode: (text) => utf16fromStringLoose(text, order) as Uint8Array,
  };
}

/** A file is in the first of these that reads it. Each gives the same bytes back. */
export const CODECS: Record<Encoding, Codec> = {
  "utf-8": {
    name: "UTF-8",
    plausible: /^[^\0]*$/,
    decode: utf8toString,
    encode: (text) => new TextEncoder().encode(text),
  },
  "utf-16le": utf16("uint8-le"),
  "utf-16be": utf16("uint8-be"),
  latin1: {
    name: "Windows-1252",
    plausible: /^[^\0]*$/,
    decode: decodeWindows,
    // Latin-1 has control codes where Windows-1252 has the euro sign and curly quotes.
    encode: (text) =>
      encodeWindows(
        text.replace(/[\x80-\x9f]/g, (code) => decodeWindows(Uint8Array.of(code.charCodeAt(0)))),
      ),
  },
};

/** Null for bytes that are not text in this encoding. */
export function textIn(encoding: Encoding, bytes: Uint8Array): string | null {
  const codec = CODECS[encoding];
  try {
    const text = codec.decode(bytes);
    return codec.plausible.test(text) ? text : null;
  } catch {
    return null;
  }
}

/** Null for a binary file. `encodeFile` gives the same bytes back. */
export function decodeFile(bytes: Uint8Array, executable = false): Decoded | null {
  for (const encoding of Object.keys(CODECS) as Encoding[]) {
    const raw = textIn(encoding, bytes);
    if (raw === null) continue;
    const { text, format } = decodeText(raw);
    return { text, format: { ...format, encoding, executable } };
  }
  return null;
}

/** For a file that arrived as a string, which is taken to have been UTF-8. */
export function decodeText(raw: string): Decoded {
  const bom = raw.startsWith(BOM);
  const body = bom ? raw.slice(1) : raw;
  const lineEnd = usualLineEnd(body);
  const anyEnd = lineEnd === "cr" ? /[\r\n]/g : /\r?\n/g;
  const oddLines = (body.match(anyEnd) ?? []).flatMap((end, index) =>
    end === LINE_ENDS[lineEnd].usual ? [] : index + 1,
  );
  return {
    text: body.replace(anyEnd, "\n"),
    format: { ...PLAIN_FORMAT, bom, lineEnd, ...(oddLines.length > 0 ? { oddLines } : {}) },
  };
}

function usualLineEnd(text: string): FileFormat["lineEnd"] {
  const count = (end: string): number => text.split(end).length - 1;
  const [feeds, pairs] = [count("\n"), count("\r\n")];
  if (count("\r") - pairs > feeds) return "cr";
  return pairs * 2 > feeds ? "crlf" : "lf";
}

/** A change that the file's encoding cannot hold. */
export class Unwritable extends Refusal {
  constructor(path: string, text: string, encoding: Encoding) {
    const lacks = (letter: string): boolean => !canEncode(letter, encoding);
    const letter = [...new Set(text)].find(lacks) ?? "";
    const line = text.slice(0, text.indexOf(letter)).split("\n").length;
    const code = (letter.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    const cause = `The change puts "${letter}" (U+${code}) on line ${line} of ${path}, and that file's encoding, ${CODECS[encoding].name}, has no such character.`;
    const remedy = "Write it as an escape sequence, or first convert the file to UTF-8.";
    super("unwritable", `${cause} ${remedy}`, 422);
  }
}

export function canEncode(text: string, encoding: Encoding): boolean {
  try {
    CODECS[encoding].encode(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * `original` is the text that `format` was read from. With it, the untouched lines of a file with mixed
 * line ends keep theirs. Throws `Unwritable`, which names `path`.
 */
export function encodeFile(
  text: string,
  format: FileFormat,
  original = text,
  path = "the file",
): Uint8Array {
  const raw = storedText(text, format, original);
  try {
    return CODECS[format.encoding].encode(raw);
  } catch {
    throw new Unwritable(path, raw, format.encoding);
  }
}

/** The text with its BOM and line ends put back. */
export function storedText(text: string, format: FileFormat, original = text): string {
  const odd = oddLinesAfterEdit(text, format, original);
  const ends = LINE_ENDS[format.lineEnd];
  let line = 0;
  const stored = text.replaceAll("\n", () => (odd.has(++line) ? ends.odd : ends.usual));
  return (format.bom ? BOM : "") + stored;
}

function oddLinesAfterEdit(text: string, format: FileFormat, original: string): Set<number> {
  const before = new Set(format.oddLines);
  if (before.size === 0 || text === original) return before;
  const after = new Set<number>();
  let oldLine = 1;
  let newLine = 1;
  for (const { added, removed, count } of diffArrays(original.split("\n"), text.split("\n"))) {
    for (let offset = 0; !added && !removed && offset < count; offset++) {
      if (before.has(oldLine + offset)) after.add(newLine + offset);
    }
    if (!added) oldLine += count;
    if (!removed) newLine += count;
  }
  return after;
}

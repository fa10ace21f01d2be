import { diffArrays } from "diff";
import type { FileFormat } from "../record/files.ts";

export interface Decoded {
  text: string;
  format: FileFormat;
}

type Encoding = FileFormat["encoding"];

export const PLAIN_FORMAT: FileFormat = {
  encoding: "utf-8",
  bom: false,
  lineEnd: "lf",
  executable: false,
};

const BOM = "\uFEFF";
const SAMPLE = 8000;

/** Null for a binary file. `encodeFile` gives the same bytes back. */
export function decodeFile(bytes: Uint8Array, executable = false): Decoded | null {
  const { encoding, raw } = decodeBytes(bytes);
  if (isBinary(raw, encoding)) return null;
  const { text, format } = decodeText(raw);
  return { text, format: { ...format, encoding, executable } };
}

/** For a file that arrived as a string, which is taken to have been UTF-8. */
export function decodeText(raw: string): Decoded {
  const bom = raw.startsWith(BOM);
  const lines = (bom ? raw.slice(1) : raw).split("\n");
  const ended = lines.slice(0, -1).map((line) => line.endsWith("\r"));
  const crlf = ended.filter(Boolean).length * 2 > ended.length;
  const oddLines = ended.flatMap((hasReturn, index) => (hasReturn === crlf ? [] : index + 1));
  return {
    text: lines.map((line, index) => (ended[index] ? line.slice(0, -1) : line)).join("\n"),
    format: {
      ...PLAIN_FORMAT,
      bom,
      lineEnd: crlf ? "crlf" : "lf",
      ...(oddLines.length > 0 ? { oddLines } : {}),
    },
  };
}

/**
 * `original` is the text that `format` was read from. With it, the untouched lines of a file with mixed
 * line ends keep theirs. Text that Latin-1 cannot hold is written as UTF-8, so that nothing is lost.
 */
export function encodeFile(text: string, format: FileFormat, original = text): Uint8Array {
  const raw = storedText(text, format, original);
  if (format.encoding === "latin1" && !/[\u0100-\uffff]/.test(raw)) {
    return Uint8Array.from(raw, (letter) => letter.charCodeAt(0));
  }
  if (!format.encoding.startsWith("utf-16")) return new TextEncoder().encode(raw);
  const view = new DataView(new ArrayBuffer(raw.length * 2));
  for (let index = 0; index < raw.length; index++) {
    view.setUint16(index * 2, raw.charCodeAt(index), format.encoding === "utf-16le");
  }
  return new Uint8Array(view.buffer);
}

/** The text with its BOM and line ends put back. */
export function storedText(text: string, format: FileFormat, original = text): string {
  const odd = oddLinesAfterEdit(text, format, original);
  const lines = text.split("\n").map((line, index, all) => {
    const crlf = (format.lineEnd === "crlf") !== odd.has(index + 1);
    return crlf && index < all.length - 1 ? `${line}\r` : line;
  });
  return (format.bom ? BOM : "") + lines.join("\n");
}

/** Null for bytes that are not UTF-8. */
export function utf8Text(bytes: Uint8Array): string | null {
  const { encoding, raw } = decodeBytes(bytes);
  return encoding === "utf-8" ? raw : null;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(fromCodes(bytes));
}

export function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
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

function decodeBytes(bytes: Uint8Array): { encoding: Encoding; raw: string } {
  const wide = utf16Order(bytes);
  if (wide) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const units = Uint16Array.from({ length: bytes.length / 2 }, (_, index) =>
      view.getUint16(index * 2, wide === "utf-16le"),
    );
    return { encoding: wide, raw: fromCodes(units) };
  }
  try {
    return {
      encoding: "utf-8",
      raw: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes),
    };
  } catch {
    // TextDecoder's "latin1" is Windows-1252, which does not map each byte to its own code.
    return { encoding: "latin1", raw: fromCodes(bytes) };
  }
}

function fromCodes(codes: Uint8Array | Uint16Array): string {
  let text = "";
  for (let start = 0; start < codes.length; start += SAMPLE) {
    text += String.fromCharCode(...codes.subarray(start, start + SAMPLE));
  }
  return text;
}

/** Without a BOM, UTF-16 shows in the zero half of each ASCII character. */
function utf16Order(bytes: Uint8Array): Encoding | null {
  if (bytes.length % 2 === 1) return null;
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLE);
  const zeros = (parity: number): number =>
    sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  if (!sample.includes(0)) return null;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < sample.length / 4 || Math.min(even, odd) > sample.length / 20)
    return null;
  return odd > even ? "utf-16le" : "utf-16be";
}

function isBinary(raw: string, encoding: Encoding): boolean {
  if (raw.includes("\0")) return true;
  if (encoding === "utf-8") return false;
  // Any bytes decode as Latin-1, so only the share of control characters tells text from the rest.
  const sample = raw.slice(0, SAMPLE);
  const controls = Array.from(sample).filter(
    (letter) => letter < " " && !"\t\n\r\f\u001b".includes(letter),
  );
  return controls.length > sample.length / 50;
}

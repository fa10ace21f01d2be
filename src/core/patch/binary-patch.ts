import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { unzlibSync, zlibSync } from "fflate";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE_85 = `0123456789${LETTERS}!#$%&()*+-;<=>?@^_\`{|}~`;
const NO_BLOB = "0".repeat(40);
/** A few lines of a patch can claim to unpack to any size. */
const LARGEST_RESULT = 32 * 2 ** 20;

export interface GitBlob {
  id: string;
  bytes?: Uint8Array;
}

/**
 * What follows the headers of a file that is replaced whole. Git checks the old bytes by their id,
 * and needs them only to reverse the patch.
 */
export function binaryPatch(before: GitBlob | undefined, after: GitBlob | undefined): string {
  const nothing = new Uint8Array();
  const old = before ? before.bytes : nothing;
  const hunks = literal(after?.bytes ?? nothing) + (old ? literal(old) : "");
  return `index ${before?.id ?? NO_BLOB}..${after?.id ?? NO_BLOB}\nGIT binary patch\n${hunks}`;
}

/** The bytes that a binary patch makes of the old ones. Null if it is damaged. */
export function applyBinary(lines: string[], old: () => Uint8Array): Uint8Array | null {
  const [, form, size] = /^(literal|delta) (\d+)$/.exec(lines[0] ?? "") ?? [];
  if (!form || Number(size) > LARGEST_RESULT) return null;
  const deflated = lines
    .slice(1, [...lines, ""].indexOf(""))
    .flatMap((line) => fromBase85(line.slice(1)).slice(0, LETTERS.indexOf(line.charAt(0)) + 1));
  let data: Uint8Array;
  try {
    data = unzlibSync(Uint8Array.from(deflated), { out: new Uint8Array(Number(size) + 1) });
  } catch {
    return null;
  }
  if (data.length !== Number(size)) return null;
  return form === "literal" ? data : applyDelta(data, old());
}

/** Git's delta: two sizes, then orders to copy from the old bytes or to insert new ones. */
function applyDelta(delta: Uint8Array, old: Uint8Array): Uint8Array | null {
  let at = 0;
  const next = (): number => delta[at++] ?? 0;
  const readSize = (): number => {
    const byte = next();
    return byte < 128 || at > 10 ? byte : byte - 128 + 128 * readSize();
  };
  /** The bits of `present` say which of the number's bytes follow. */
  const readNumber = (present: number): number =>
    [0, 1, 2, 3].reduce((sum, bit) => sum + (present & (1 << bit) ? next() * 256 ** bit : 0), 0);

  const [oldSize, size] = [readSize(), readSize()];
  if (oldSize !== old.length || size > LARGEST_RESULT) return null;
  const result = new Uint8Array(size);
  let filled = 0;
  while (at < delta.length) {
    const order = next();
    let part: Uint8Array;
    if (order < 128) {
      part = delta.subarray(at, at + order);
      at += order;
    } else {
      const start = readNumber(order & 15);
      part = old.subarray(start, start + (readNumber((order >> 4) & 7) || 2 ** 16));
    }
    if (filled + part.length > size) return null;
    result.set(part, filled);
    filled += part.length;
  }
  return filled === size ? result : null;
}

export function blobId(bytes: Uint8Array): string {
  return bytesToHex(sha1(concatBytes(utf8ToBytes(`blob ${bytes.length}\0`), bytes)));
}

/** Each line holds up to 52 deflated bytes, after a letter that counts them. */
function literal(bytes: Uint8Array): string {
  const deflated = zlibSync(bytes);
  let text = `literal ${bytes.length}\n`;
  for (let start = 0; start < deflated.length; start += LETTERS.length) {
    const chunk = deflated.subarray(start, start + LETTERS.length);
    text += `${LETTERS.charAt(chunk.length - 1)}${base85(chunk)}\n`;
  }
  return `${text}\n`;
}

function base85(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += 4) {
    const word = [0, 1, 2, 3].reduce((sum, offset) => sum * 256 + (bytes[start + offset] ?? 0), 0);
    for (const power of [4, 3, 2, 1, 0])
      text += BASE_85.charAt(Math.floor(word / 85 ** power) % 85);
  }
  return text;
}

function fromBase85(text: string): number[] {
  return (text.match(/.{5}/g) ?? []).flatMap((group) => {
    const word = Array.from(group).reduce((sum, digit) => sum * 85 + BASE_85.indexOf(digit), 0);
    return [24, 16, 8, 0].map((shift) => (word >>> shift) & 255);
  });
}

import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { zlibSync } from "fflate";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE_85 = `0123456789${LETTERS}!#$%&()*+-;<=>?@^_\`{|}~`;

/** What follows `diff --git` for a file that is replaced whole. Git checks the old bytes by their id. */
export function binaryPatch(before: Uint8Array, after: Uint8Array): string {
  return `index ${blobId(before)}..${blobId(after)}\nGIT binary patch\n${literal(after)}${literal(before)}`;
}

function blobId(bytes: Uint8Array): string {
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

// The other ways in which a program may print a secret.
import { toBase64 } from "@exodus/bytes/base64.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** As a string's source, a repr, JSON, an address or HTML would have it. */
export function escapedForms(written: string): string[] {
  const plain = written.replace(/\\(["'\\`$])/g, "$1");
  const hex = (code: number, width: number): string => code.toString(16).padStart(width, "0");
  const json = JSON.stringify(plain).slice(1, -1);
  const bytes = Array.from(utf8ToBytes(plain.toWellFormed()), (byte) =>
    byte < 128 ? String.fromCharCode(byte) : `\\x${hex(byte, 2)}`,
  );
  const forms = [
    plain,
    plain.replace(/%([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16))),
    plain.replace(/[\\']/g, "\\$&"),
    json,
    json.replace(/[^ -~]/g, (letter) => `\\u${hex(letter.charCodeAt(0), 4)}`),
    bytes.join(""),
    encodeURIComponent(plain.toWellFormed()),
    new URLSearchParams({ "": plain }).toString().slice(1),
    plain.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
  ];
  return [...new Set(forms)].filter((form) => form !== written);
}

/** Reversed, in another case, in hexadecimal, and in base64 at each offset, as in a Basic header. */
export function encodedForms(value: string): string[] {
  const bytes = utf8ToBytes(value.toWellFormed());
  const base64 = [0, 1, 2].map((skipped) =>
    toBase64(bytes.subarray(skipped, bytes.length - ((bytes.length - skipped) % 3))),
  );
  const reversed = Array.from(value).reverse().join("");
  const whole = toBase64(bytes).replace(/=+$/, "");
  return [reversed, value.toUpperCase(), value.toLowerCase(), bytesToHex(bytes), whole, ...base64];
}

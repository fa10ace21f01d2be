import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const NONCE_BYTES = 12;

function keyFrom(secret: string): Promise<CryptoKey> {
  const bytes = sha256(utf8ToBytes(`provider keys\n${secret}`));
  return crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]);
}

/** Encrypts with AES-256-GCM. The result opens only with the same `purpose`. */
export async function seal(secret: string, purpose: string, text: string): Promise<string> {
  const iv = randomBytes(NONCE_BYTES);
  const cipher = { name: "AES-GCM", iv, additionalData: utf8ToBytes(purpose) };
  const sealed = await crypto.subtle.encrypt(cipher, await keyFrom(secret), utf8ToBytes(text));
  return bytesToHex(iv) + bytesToHex(new Uint8Array(sealed));
}

/** Undefined under another secret or purpose. */
export async function unseal(
  secret: string,
  purpose: string,
  sealed: string,
): Promise<string | undefined> {
  const bytes = hexToBytes(sealed);
  const iv = bytes.subarray(0, NONCE_BYTES);
  const cipher = { name: "AES-GCM", iv, additionalData: utf8ToBytes(purpose) };
  const opening = crypto.subtle.decrypt(cipher, await keyFrom(secret), bytes.subarray(NONCE_BYTES));
  return opening.then(
    (text) => new TextDecoder().decode(text),
    () => undefined,
  );
}

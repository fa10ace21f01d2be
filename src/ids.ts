import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";

type Kind = "case" | "task" | "share" | "key";

export function newId(kind: Kind): string {
  return `${kind}_${bytesToHex(randomBytes(10))}`;
}

export function isId(kind: Kind, text: string): boolean {
  return new RegExp(`^${kind}_[0-9a-f]{20}$`).test(text);
}

/** 160 random bits. */
export function newToken(): string {
  return bytesToHex(randomBytes(20));
}

/** The prefix lets a key be recognised, and blanked, wherever it is pasted. */
export function newKey(): string {
  return `jury_${newToken()}`;
}

import { type KeySummary, Scope } from "../../core/api/access.ts";
import { LOCAL_OWNER } from "../../config/mode.ts";
import { hashText } from "../../core/hash.ts";
import { newToken } from "../../ids.ts";
import { type DatabaseEnv, ofOwner, select, write } from "./database.ts";

export type StoredKey = KeySummary;
type KeyRow = Omit<StoredKey, "scopes"> & { scopes: string };

const MINUTE_MS = 60_000;
export const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** The operator's first key works only while the server is set to its hash. */
const WORKING_KEYS = `
  SELECT id, name, owner, scopes, created_at AS createdAt, expires_at AS expiresAt,
    last_used_at AS lastUsedAt
  FROM keys WHERE NOT revoked AND (expires_at IS NULL OR expires_at > ?2) AND (NOT first OR hash = ?3)`;

async function workingKeys(
  env: DatabaseEnv,
  condition: string,
  value: string | null,
): Promise<StoredKey[]> {
  const sql = `${WORKING_KEYS} AND ${condition} ORDER BY rowid DESC`;
  const rows = await select<KeyRow>(env, sql, value, Date.now(), env.JURY_OPERATOR_KEY_HASH ?? "");
  return rows.map((row) => ({ ...row, scopes: Scope.array().parse(row.scopes.split(" ")) }));
}

/** A key has 160 random bits, so a fast hash is enough. */
export async function saveKey(env: DatabaseEnv, key: StoredKey, secret: string): Promise<void> {
  const hash = hashText(secret);
  await write(
    env,
    `INSERT OR IGNORE INTO keys (id, hash, name, owner, scopes, created_at, expires_at, first)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    key.id,
    hash,
    key.name,
    key.owner,
    key.scopes.join(" "),
    key.createdAt,
    key.expiresAt,
    Number(hash === env.JURY_OPERATOR_KEY_HASH),
  );
}

export async function findKey(env: DatabaseEnv, secret: string): Promise<StoredKey | undefined> {
  const hash = hashText(secret);
  const find = async (): Promise<StoredKey | undefined> =>
    noteUse(env, (await workingKeys(env, "hash = ?1", hash))[0]);
  const key = await find();
  if (key || hash !== env.JURY_OPERATOR_KEY_HASH) return key;

  // Its first use gives it a row, so that it is listed and revoked like any other.
  const names = { id: `key_${hashText(hash).slice(0, 20)}`, name: "First key", owner: LOCAL_OWNER };
  const times = { createdAt: Date.now(), expiresAt: null, lastUsedAt: null };
  await saveKey(env, { ...names, ...times, scopes: Scope.options }, secret);
  return find();
}

async function noteUse(
  env: DatabaseEnv,
  key: StoredKey | undefined,
): Promise<StoredKey | undefined> {
  if (key && Date.now() - (key.lastUsedAt ?? 0) > MINUTE_MS) {
    await write(env, "UPDATE keys SET last_used_at = ? WHERE id = ?", Date.now(), key.id);
  }
  return key;
}

export async function keyById(env: DatabaseEnv, id: string): Promise<StoredKey | undefined> {
  return (await workingKeys(env, "id = ?1", id))[0];
}

export function listKeys(env: DatabaseEnv, owner: string | null): Promise<StoredKey[]> {
  return workingKeys(env, ofOwner(owner), owner);
}

export async function revokeKey(env: DatabaseEnv, id: string): Promise<void> {
  await write(env, "UPDATE keys SET revoked = 1 WHERE id = ?", id);
  await write(env, "DELETE FROM sessions WHERE key_id = ?", id);
}

export interface StoredSession {
  id: string;
  key: StoredKey;
  until: number;
}

/** Gives the token for the cookie. */
export async function startSession(env: DatabaseEnv, key: StoredKey): Promise<string> {
  const token = newToken();
  const until = Math.min(Date.now() + SESSION_SECONDS * 1000, key.expiresAt ?? Infinity);
  await write(env, "DELETE FROM sessions WHERE expires_at <= ?", Date.now());
  await write(env, "INSERT INTO sessions VALUES (?, ?, ?)", sessionId(token), key.id, until);
  return token;
}

export async function findSession(
  env: DatabaseEnv,
  token: string,
): Promise<StoredSession | undefined> {
  const id = sessionId(token);
  const sql =
    "SELECT key_id AS keyId, expires_at AS until FROM sessions WHERE id = ? AND until > ?";
  const [row] = await select<{ keyId: string; until: number }>(env, sql, id, Date.now());
  const key = row && (await noteUse(env, await keyById(env, row.keyId)));
  return key && { id, key, until: row.until };
}

export function endSession(env: DatabaseEnv, id: string): Promise<void> {
  return write(env, "DELETE FROM sessions WHERE id = ?", id);
}

function sessionId(token: string): string {
  return `session_${hashText(token).slice(0, 40)}`;
}

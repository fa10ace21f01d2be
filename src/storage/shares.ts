import type { Env } from "../env.ts";
import { select, write } from "./database.ts";

export interface StoredShare {
  /** Names the link in logs and on sockets, where its token must not appear. */
  id: string;
  token: string;
  owner: string;
  caseId: string;
  title: string;
  createdAt: number;
  expiresAt: number | null;
}

const SHARES = `
  SELECT shares.id, token, shares.owner, case_id AS caseId, shares.created_at AS createdAt,
    expires_at AS expiresAt, coalesce(chosen_title, title, 'A case') AS title
  FROM shares LEFT JOIN cases ON cases.id = case_id`;

const UNEXPIRED = "(expires_at IS NULL OR expires_at > ?1)";

export async function saveShare(env: Env, share: Omit<StoredShare, "title">): Promise<StoredShare> {
  const { id, token, owner, caseId, createdAt, expiresAt } = share;
  await write(env, "DELETE FROM shares WHERE owner = ? AND expires_at <= ?", owner, createdAt);
  await write(
    env,
    "INSERT INTO shares (id, token, owner, case_id, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?)",
    id,
    token,
    owner,
    caseId,
    createdAt,
    expiresAt,
  );
  const [saved] = await select<StoredShare>(env, `${SHARES} WHERE shares.id = ?`, id);
  return { ...share, title: saved?.title ?? "" };
}

export async function findShare(env: Env, token: string): Promise<StoredShare | undefined> {
  const sql = `${SHARES} WHERE ${UNEXPIRED} AND token = ?2`;
  return (await select<StoredShare>(env, sql, Date.now(), token))[0];
}

export function listShares(env: Env, owner: string, caseId?: string): Promise<StoredShare[]> {
  const sql = `${SHARES} WHERE ${UNEXPIRED} AND shares.owner = ?2 AND (?3 IS NULL OR case_id = ?3)
    ORDER BY shares.rowid DESC`;
  return select<StoredShare>(env, sql, Date.now(), owner, caseId ?? null);
}

export function deleteShare(env: Env, id: string): Promise<void> {
  return write(env, "DELETE FROM shares WHERE id = ?", id);
}

export function deleteSharesOf(env: Env, owner: string, caseId: string): Promise<void> {
  return write(env, "DELETE FROM shares WHERE owner = ? AND case_id = ?", owner, caseId);
}

import { type DatabaseEnv, select, write } from "./database.ts";
import { TITLE } from "./history-lists.ts";

export interface StoredShare {
  /** Names the link in logs and on sockets, where its token must not appear. */
  id: string;
  token: string;
  owner: string;
  caseId: string;
  title: string;
  createdAt: number;
  expiresAt: number | null;
  isFollowUp: boolean;
  withEarlier: boolean;
}

type ShareRow = Omit<StoredShare, "isFollowUp" | "withEarlier"> & {
  isFollowUp: number;
  withEarlier: number;
};

const SHARES = `
  SELECT shares.id, token, shares.owner, case_id AS caseId, shares.created_at AS createdAt,
    expires_at AS expiresAt, coalesce(${TITLE}, 'A case') AS title,
    parent_id IS NOT NULL AS isFollowUp, with_earlier AS withEarlier
  FROM shares LEFT JOIN cases ON cases.id = case_id`;

const UNEXPIRED = "(expires_at IS NULL OR expires_at > ?1)";

async function selectShares(
  env: DatabaseEnv,
  condition: string,
  ...values: unknown[]
): Promise<StoredShare[]> {
  const sql = `${SHARES} WHERE ${condition} ORDER BY shares.rowid DESC`;
  return (await select<ShareRow>(env, sql, ...values)).map((row) => ({
    ...row,
    isFollowUp: row.isFollowUp === 1,
    withEarlier: row.withEarlier === 1,
  }));
}

export async function saveShare(
  env: DatabaseEnv,
  share: Omit<StoredShare, "title" | "isFollowUp">,
): Promise<StoredShare> {
  const { id, token, owner, caseId, createdAt, expiresAt, withEarlier } = share;
  await write(env, "DELETE FROM shares WHERE owner = ? AND expires_at <= ?", owner, createdAt);
  await write(
    env,
    `INSERT INTO shares (id, token, owner, case_id, created_at, expires_at, with_earlier)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
    id,
    token,
    owner,
    caseId,
    createdAt,
    expiresAt,
    Number(withEarlier),
  );
  const [saved] = await selectShares(env, "shares.id = ?", id);
  return saved ?? { ...share, title: "", isFollowUp: false };
}

export async function findShare(env: DatabaseEnv, token: string): Promise<StoredShare | undefined> {
  return (await selectShares(env, `${UNEXPIRED} AND token = ?2`, Date.now(), token))[0];
}

export function listShares(
  env: DatabaseEnv,
  owner: string,
  caseId?: string,
): Promise<StoredShare[]> {
  const condition = `${UNEXPIRED} AND shares.owner = ?2 AND (?3 IS NULL OR case_id = ?3)`;
  return selectShares(env, condition, Date.now(), owner, caseId ?? null);
}

export function deleteShare(env: DatabaseEnv, id: string): Promise<void> {
  return write(env, "DELETE FROM shares WHERE id = ?", id);
}

export function deleteSharesOf(env: DatabaseEnv, owner: string, caseId: string): Promise<void> {
  return write(env, "DELETE FROM shares WHERE owner = ? AND case_id = ?", owner, caseId);
}

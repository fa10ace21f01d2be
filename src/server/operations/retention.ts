import { DAY_MS } from "../access/limits.ts";
import { deleteCase, type DeletionEnv } from "../api/delete-case.ts";
import { logFailure } from "../../log.ts";
import { discardProject } from "../../projects/discard.ts";
import { audit } from "../storage/audit-log.ts";
import { select, write } from "../storage/database.ts";
import { activeOwners } from "./owners.ts";

const DELETED_AT_ONCE = 50;
const LEAST_AUDIT_DAYS = 365;

/** Deletes what has not changed for `days`. Says whether there may be more. */
export async function deleteExpired(env: DeletionEnv, days: number): Promise<boolean> {
  const before = Date.now() - days * DAY_MS;
  const expired = await select<{ id: string; owner: string }>(
    env,
    `SELECT id, owner FROM cases
     WHERE updated_at < ?1 AND imported_at < ?1 AND NOT deleted AND status != 'open' LIMIT ?2`,
    before,
    DELETED_AT_ONCE,
  );
  for (const { id, owner } of expired) {
    await deleteCase(env, owner, id).catch((error: unknown) =>
      logFailure("deleting an expired case", error, { caseId: id }),
    );
  }
  if (expired.length === DELETED_AT_ONCE) return true;

  for (const owner of await activeOwners(env, Date.now()))
    await deleteUnusedProjects(env, owner, before);
  const auditedSince = Date.now() - Math.max(days, LEAST_AUDIT_DAYS) * DAY_MS;
  // Which key made which is needed for as long as one can be revoked.
  await write(env, "DELETE FROM audit_log WHERE at < ? AND action != 'key.made'", auditedSince);
  return false;
}

/** A case takes its project with it. These were uploaded for a task, or for nothing. */
async function deleteUnusedProjects(
  env: DeletionEnv,
  owner: string,
  before: number,
): Promise<void> {
  const sql = "SELECT DISTINCT project_id AS id FROM cases WHERE owner = ? AND NOT deleted";
  const used = new Set((await select<{ id: string }>(env, sql, owner)).map(({ id }) => id));
  const prefix = `${owner}/projects/`;
  let cursor: string | undefined;
  do {
    const page = await env.R2_ARTIFACTS.list({ prefix, delimiter: "/", cursor });
    for (const folder of page.delimitedPrefixes) {
      const id = folder.slice(prefix.length, -1);
      const stored = used.has(id) ? null : await env.R2_ARTIFACTS.head(`${folder}project.json`);
      if (!stored || stored.uploaded.getTime() >= before) continue;
      await discardProject(env, owner, id);
      await audit(env, owner, "project.deleted", id);
    }
    cursor = page.truncated ? page.cursor : undefined;
  } while (cursor);
}

import { tryGetContext } from "hono/context-storage";
import type { AuditEntry, AuditPage, AuditQuery } from "../../core/api/access.ts";
import type { Caller } from "../access/caller.ts";
import { logEvent, logFailure } from "../../log.ts";
import { type DatabaseEnv, ofOwner, select, selectPage, write } from "./database.ts";

export interface AuditedAction {
  owner: string;
  action: `${string}.${string}`;
  /** An id, never a token or a key. */
  subject: string;
}

/** Notes what was done to an owner's things, and by whom if a request did it. It never throws. */
export function audit(
  env: DatabaseEnv,
  owner: string,
  action: AuditedAction["action"],
  subject: string,
): Promise<void> {
  return auditAll(env, [{ owner, action, subject }]);
}

export async function auditAll(env: DatabaseEnv, actions: AuditedAction[]): Promise<void> {
  const caller = tryGetContext<{ Variables: { caller?: Caller } }>()?.var.caller;
  const actor = caller ? `${caller.owner} (${caller.keyId ?? caller.via})` : null;
  try {
    for (const { action, ...entry } of actions) {
      const caseId = /^case_\w+/.exec(entry.subject)?.[0];
      logEvent(env, action, { ...entry, caseId, actor });
    }
    await write(
      env,
      `INSERT INTO audit_log (at, actor, owner, action, subject)
       SELECT ?, ?, value ->> 'owner', value ->> 'action', value ->> 'subject' FROM json_each(?)`,
      Date.now(),
      actor,
      JSON.stringify(actions),
    );
  } catch (error) {
    logFailure("writing the audit log", error, { ...actions[0] });
  }
}

/** By a key's id, that of the key which made it. */
export async function keyMakers(
  env: DatabaseEnv,
  owner: string | null,
): Promise<Map<string, string>> {
  const sql = `SELECT subject, actor FROM audit_log WHERE ${ofOwner(owner)} AND action = 'key.made'`;
  const entries = await select<Pick<AuditEntry, "subject" | "actor">>(env, sql, owner);
  return new Map(
    entries.flatMap(({ subject, actor }) => {
      const maker = /\((key_\w+)\)$/.exec(actor ?? "")?.[1];
      return maker ? [[subject, maker]] : [];
    }),
  );
}

export async function readAudit(
  env: DatabaseEnv,
  owner: string | null,
  query: AuditQuery,
): Promise<AuditPage> {
  const { rows, next } = await selectPage<Omit<AuditEntry, "keyNames"> & { position: number }>(
    env,
    query,
    `SELECT rowid AS position, at, owner, action, subject, actor FROM audit_log
     WHERE ${ofOwner(owner)} AND (?2 OR action NOT LIKE 'run.%') AND rowid < ?3
     ORDER BY rowid DESC LIMIT ?4`,
    owner,
    Number(query.runs),
  );
  const idsIn = ({ subject, actor }: (typeof rows)[number]): string[] =>
    `${subject} ${actor}`.match(/\bkey_\w+/g) ?? [];
  const keys = await select<{ id: string; name: string }>(
    env,
    "SELECT id, name FROM keys WHERE id IN (SELECT value FROM json_each(?))",
    JSON.stringify(rows.flatMap(idsIn)),
  );
  const entries = rows.map((row) => {
    const { position: _position, ...entry } = row;
    const named = keys.filter(({ id }) => idsIn(row).includes(id));
    return { ...entry, keyNames: Object.fromEntries(named.map(({ id, name }) => [id, name])) };
  });
  return { entries, next };
}

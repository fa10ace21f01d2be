import type { Arrival } from "../../jury/addresses.ts";
import { type DatabaseEnv, select, writeAll } from "./database.ts";
import { SEARCHED_CHARACTERS } from "./history.ts";

/** What the history knows of a case, and its record does not. */
export interface Listed {
  id: string;
  /** The title that the user chose. */
  title: string | null;
  thread: string;
}

/** Oldest first: the threads of these cases, or every case if none is named. */
export function casesToExport(env: DatabaseEnv, owner: string, ids: string[]): Promise<Listed[]> {
  return select<Listed>(
    env,
    `SELECT id, chosen_title AS title, thread_id AS thread FROM cases
     WHERE owner = ?1 AND NOT deleted AND (?2 = '[]' OR thread_id IN (
       SELECT thread_id FROM cases WHERE id IN (SELECT value FROM json_each(?2))))
     ORDER BY position`,
    owner,
    JSON.stringify(ids),
  );
}

export async function holderOf(
  env: DatabaseEnv,
  id: string,
): Promise<{ owner: string; deleted: number } | undefined> {
  const sql = "SELECT owner, deleted FROM cases WHERE id = ?";
  return (await select<{ owner: string; deleted: number }>(env, sql, id))[0];
}

/** All of them enter the history, or none. */
export async function listArrivals(
  env: DatabaseEnv,
  owner: string,
  arrivals: Arrival[],
): Promise<void> {
  const rows = arrivals.map(({ note, title, thread, message, projectId }) => ({
    id: note.id,
    owner,
    thread_id: thread,
    parent_id: note.parentId ?? null,
    project_id: projectId ?? null,
    title: note.title,
    chosen_title: title,
    search_title: title?.toLowerCase() ?? "",
    search_text: message.slice(0, SEARCHED_CHARACTERS).toLowerCase(),
    kind: note.kind,
    status: note.status,
    outcome: note.outcome ?? null,
    model_calls: note.usage.modelCalls,
    input_tokens: note.usage.inputTokens,
    output_tokens: note.usage.outputTokens,
    cost_usd: note.usage.costUsd ?? null,
    ms: Math.round(note.ms),
    created_at: note.createdAt,
    // Retention counts from here, or it would undo the restoring of an old backup.
    updated_at: Date.now(),
  }));
  const columns = Object.keys(rows[0] ?? {});
  if (columns.length === 0) return;
  const sql = `INSERT INTO cases (${columns.join()}) VALUES (${columns.map(() => "?").join()})
    ON CONFLICT (id) DO NOTHING`;
  await writeAll(env, sql, rows.map(Object.values));
}

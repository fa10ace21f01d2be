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

export interface Holder {
  owner: string;
  deleted: number;
}

/** D1 takes 1,000 statements in a request and 2 MB in a value, and JSON up to six bytes a character. */
const CHARACTERS_A_STATEMENT = 300_000;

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

/** Who holds each of these ids that is taken. */
export async function holdersOf(env: DatabaseEnv, ids: string[]): Promise<Map<string, Holder>> {
  const sql = "SELECT id, owner, deleted FROM cases WHERE id IN (SELECT value FROM json_each(?))";
  const rows = await select<Holder & { id: string }>(env, sql, JSON.stringify(ids));
  return new Map(rows.map((row) => [row.id, row]));
}

/** All of them enter the history, or none. */
export async function listArrivals(
  env: DatabaseEnv,
  owner: string,
  arrivals: (Arrival & { bytes: number })[],
): Promise<void> {
  const rows = arrivals.map(({ note, title, thread, message, projectId, bytes, changedAt }) => ({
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
    bytes,
    ms: Math.round(note.ms),
    created_at: Math.min(note.createdAt, Date.now()),
    updated_at: Math.min(changedAt, Date.now()),
    // Retention counts from here, or it would undo the restoring of an old backup.
    imported_at: Date.now(),
  }));
  const columns = Object.keys(rows[0] ?? {});
  if (columns.length === 0) return;
  const sql = `INSERT INTO cases (${columns.join()})
    SELECT ${columns.map((_, index) => `value ->> ${index}`).join()} FROM json_each(?) WHERE true
    ON CONFLICT (id) DO NOTHING`;
  let characters = 0;
  const groups = Map.groupBy(
    rows.map((row) => JSON.stringify(Object.values(row))),
    ({ length }) => Math.floor((characters += length) / CHARACTERS_A_STATEMENT),
  );
  await writeAll(
    env,
    sql,
    [...groups.values()].map((group) => [`[${group.join()}]`]),
  );
}

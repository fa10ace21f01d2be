import type {
  CasePage,
  CaseSummary,
  HistoryQuery,
  ThreadPage,
  ThreadSummary,
} from "../../core/api/history.ts";
import type { Usage } from "../../core/record/debate.ts";
import { type DatabaseEnv, select, selectPage } from "./database.ts";

type CaseRow = Omit<CaseSummary, "usage"> &
  Omit<Usage, "costUsd"> & { position: number; costUsd: number | null };

/** A case's title. A follow-up's begins with the one that its thread was given. */
export const TITLE = `coalesce(cases.chosen_title, (
  SELECT first.chosen_title FROM cases AS first
  WHERE first.thread_id = cases.thread_id AND first.owner = cases.owner AND NOT first.deleted
  ORDER BY first.position LIMIT 1) || ' · ' || cases.title, cases.title)`;

/** A case's place in the history, which is by its date, since an imported one comes late. */
const PLACE = "created_at * 1000 + cases.position % 1000";

const CASES = `
  SELECT ${PLACE} AS position, id, parent_id AS parentId, ${TITLE} AS title, kind, status,
    outcome, created_at AS createdAt, updated_at AS updatedAt, model_calls AS modelCalls,
    input_tokens AS inputTokens, output_tokens AS outputTokens, cost_usd AS costUsd
  FROM cases WHERE owner = ?1 AND NOT deleted`;

/** Every word of the JSON array ?2 occurs. `instr` has no wildcards, nor LIKE's limit on length. */
const MATCHES = `NOT EXISTS (
  SELECT 1 FROM json_each(?2) AS word
  WHERE instr(search_title || ' ' || lower(title) || ' ' || search_text, word.value) = 0)`;

export async function listCases(
  env: DatabaseEnv,
  owner: string,
  query: HistoryQuery,
): Promise<CasePage> {
  const sql = `${CASES} AND ${MATCHES} AND ${PLACE} < ?3 ORDER BY 1 DESC LIMIT ?4`;
  const { rows, next } = await selectPage<CaseRow>(env, query, sql, owner, wordsOf(query));
  return { cases: rows.map(summaryOf), next };
}

export async function listThreads(
  env: DatabaseEnv,
  owner: string,
  query: HistoryQuery,
): Promise<ThreadPage> {
  const sql = `
    WITH threads AS (
      SELECT min(position) AS first_position, max(position) AS last_position,
        max(${PLACE}) AS position, count(*) AS caseCount
      FROM cases WHERE owner = ?1 AND NOT deleted
      GROUP BY thread_id HAVING max(${MATCHES}))
    SELECT threads.position, caseCount, oldest.id, oldest.kind, oldest.created_at AS createdAt,
      coalesce(oldest.chosen_title, oldest.title) AS title, newest.id AS latestId, newest.status,
      newest.outcome, newest.updated_at AS updatedAt
    FROM threads
      JOIN cases AS oldest ON oldest.position = first_position
      JOIN cases AS newest ON newest.position = last_position
    WHERE threads.position < ?3 ORDER BY threads.position DESC LIMIT ?4`;
  const { rows, next } = await selectPage<ThreadSummary & { position: number }>(
    env,
    query,
    sql,
    owner,
    wordsOf(query),
  );
  return { threads: rows.map(({ position: _position, ...thread }) => thread), next };
}

/** Oldest first, and empty for an unknown case. */
export async function threadOf(
  env: DatabaseEnv,
  owner: string,
  id: string,
): Promise<CaseSummary[]> {
  const thread = "SELECT thread_id FROM cases WHERE id = ?2 AND NOT deleted";
  const sql = `${CASES} AND thread_id = (${thread}) ORDER BY cases.position`;
  return (await select<CaseRow>(env, sql, owner, id)).map(summaryOf);
}

export async function findCase(
  env: DatabaseEnv,
  owner: string,
  id: string,
): Promise<CaseSummary | undefined> {
  return (await findCases(env, owner, [id]))[0];
}

export async function findCases(
  env: DatabaseEnv,
  owner: string,
  ids: string[],
): Promise<CaseSummary[]> {
  const sql = `${CASES} AND id IN (SELECT value FROM json_each(?2))`;
  return (await select<CaseRow>(env, sql, owner, JSON.stringify(ids))).map(summaryOf);
}

function wordsOf({ q = "" }: HistoryQuery): string {
  return JSON.stringify(q.toLowerCase().match(/\S+/g) ?? []);
}

function summaryOf(row: CaseRow): CaseSummary {
  const { position: _position, modelCalls, inputTokens, outputTokens, costUsd, ...summary } = row;
  const usage = { modelCalls, inputTokens, outputTokens, costUsd: costUsd ?? undefined };
  return { ...summary, usage };
}

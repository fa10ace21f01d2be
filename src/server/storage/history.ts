import type { Opening } from "../../core/record/event.ts";
import type { CaseNote } from "../../jury/summaries.ts";
import { logEvent, logFailure } from "../../log.ts";
import { type DatabaseEnv, ofOwner, select, write } from "./database.ts";

export const SEARCHED_CHARACTERS = 20_000;
const TITLE_CHARACTERS = 80;

const THREAD_OF_PARENT = "coalesce((SELECT thread_id FROM cases WHERE id = ?3), ?1)";

/** Brings a case's line in the history up to date. It never throws. */
export async function noteCase(env: DatabaseEnv, owner: string, note: CaseNote): Promise<void> {
  try {
    const { id: caseId, outcome, ms, usage } = note;
    logEvent(env, `case.${note.status}`, { caseId, owner, outcome, ms, ...usage });
    await write(
      env,
      `INSERT INTO cases (id, owner, parent_id, thread_id, title, kind, status, outcome,
         model_calls, input_tokens, output_tokens, cost_usd, ms, created_at, updated_at)
       VALUES (?1, ?2, ?3, ${THREAD_OF_PARENT}, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)
       ON CONFLICT (id) DO UPDATE SET title = ?4, kind = ?5, status = ?6, outcome = ?7,
         model_calls = ?8, input_tokens = ?9, output_tokens = ?10, cost_usd = ?11, ms = ?12,
         updated_at = ?14, scores = NULL
       WHERE NOT deleted AND updated_at <= ?14`,
      note.id,
      owner,
      note.parentId ?? null,
      note.title,
      note.kind,
      note.status,
      note.outcome ?? null,
      note.usage.modelCalls,
      note.usage.inputTokens,
      note.usage.outputTokens,
      note.usage.costUsd ?? null,
      Math.round(note.ms),
      note.createdAt,
      Date.now(),
    );
  } catch (error) {
    logFailure("noting a case in the history", error, { caseId: note.id });
  }
}

/**
 * Lists a case that was filed at `filedAt`, with what the Jury's notes do not carry: the words to
 * search and the project. It may land before or after the first note, and never throws.
 */
export async function noteOpening(
  env: DatabaseEnv,
  owner: string,
  opening: Opening,
  filedAt: number,
): Promise<void> {
  try {
    await write(
      env,
      `INSERT INTO cases (id, owner, parent_id, thread_id, title, kind, project_id, search_text,
         created_at, updated_at, status, model_calls, input_tokens, output_tokens, ms, bytes)
       VALUES (?1, ?2, ?3, ${THREAD_OF_PARENT}, ?4, ?5, ?6, ?7, ?8, ?8, 'open', 0, 0, 0, 0, ?9)
       ON CONFLICT (id) DO UPDATE SET project_id = ?6, search_text = ?7, bytes = ?9 WHERE NOT deleted`,
      opening.id,
      owner,
      opening.parentId ?? null,
      opening.message.trim().slice(0, TITLE_CHARACTERS),
      opening.intake.kind,
      opening.project?.id ?? opening.originalsId ?? null,
      opening.message.slice(0, SEARCHED_CHARACTERS).toLowerCase(),
      filedAt,
      JSON.stringify(opening).length,
    );
  } catch (error) {
    logFailure("listing a case in the history", error, { caseId: opening.id });
  }
}

export async function renameCase(
  env: DatabaseEnv,
  owner: string,
  id: string,
  title: string,
): Promise<void> {
  await write(
    env,
    "UPDATE cases SET chosen_title = ?, search_title = ? WHERE owner = ? AND id = ? AND NOT deleted",
    title,
    title.toLowerCase(),
    owner,
    id,
  );
}

/** Takes a case out of the history. Gives its project's id if no other case uses that project. */
export async function forgetCase(
  env: DatabaseEnv,
  owner: string,
  id: string,
): Promise<string | undefined> {
  await write(
    env,
    `UPDATE cases SET deleted = 1, title = '', chosen_title = NULL, search_title = '', search_text = '',
       scores = NULL
     WHERE owner = ? AND id = ?`,
    owner,
    id,
  );
  const [unused] = await select<{ project_id: string }>(
    env,
    `SELECT project_id FROM cases AS gone
     WHERE owner = ?1 AND id = ?2 AND project_id IS NOT NULL AND NOT EXISTS (
       SELECT 1 FROM cases WHERE owner = ?1 AND project_id = gone.project_id AND NOT deleted)`,
    owner,
    id,
  );
  return unused?.project_id;
}

export async function isProjectUsed(env: DatabaseEnv, owner: string, id: string): Promise<boolean> {
  const sql = "SELECT 1 FROM cases WHERE owner = ? AND project_id = ? AND NOT deleted LIMIT 1";
  return (await select(env, sql, owner, id)).length > 0;
}

export async function openCaseIds(env: DatabaseEnv, owner: string | null): Promise<string[]> {
  const sql = `SELECT id FROM cases WHERE ${ofOwner(owner)} AND status = 'open' AND NOT deleted`;
  return (await select<{ id: string }>(env, sql, owner)).map((row) => row.id);
}

import type { Requirements, TaskStatus, TaskType } from "../../core/api/tasks.ts";
import type { CheckAgentBinding, Ending, Ticket } from "./messages.ts";

/** A task is `held` from its acceptance until its ticket comes off the queue. */
export type CheckState = "held" | "queued" | "running" | "finished";

/** What the API needs to remember of a task, beside its check. */
export interface TaskNote {
  type: TaskType;
  /** The tasks that must finish first. */
  after: string[];
  requirements?: Requirements;
}

export interface CheckEntry {
  ticket: Ticket;
  task?: TaskNote;
  state: CheckState;
  /** The id of its Workflow instance. */
  runId?: string;
  failedStarts: number;
  ending?: Ending;
  cached?: boolean;
  createdAt: number;
  changedAt: number;
}

export type TaskEntry = CheckEntry & { task: TaskNote };

export interface Figures {
  total: number;
  byStatus: Partial<Record<TaskStatus, number>>;
  cacheHits: number;
  /** Milliseconds from admission to the result, for the newest finished checks. */
  waits: number[];
}

export interface Timing {
  createdAt: number;
  endedAt: number | null;
  cached: boolean;
  failed: boolean;
}

export interface WorkflowRun {
  id: string;
  owner: string;
  agent: CheckAgentBinding;
}

/** Begins the id that stands for a deleted case. */
export const DELETED = "deleted_";

/** A task is one check, with the task's id in place of a case's. */
export const TASK_CHECK_ID = "task";

export function statusOf({ state, ending }: CheckEntry): TaskStatus {
  if (ending) return ending.failure ? "failed" : "completed";
  return state === "running" ? "running" : "pending";
}

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS checks_v1 (
    case_id TEXT NOT NULL,
    check_id TEXT NOT NULL,
    entry TEXT NOT NULL,
    state TEXT AS (entry ->> 'state') STORED,
    changed_at INTEGER AS (entry ->> 'changedAt') STORED,
    PRIMARY KEY (case_id, check_id)
  );
  CREATE INDEX IF NOT EXISTS checks_v1_by_state ON checks_v1 (state, changed_at);
  CREATE TABLE IF NOT EXISTS runs_v1 (id TEXT PRIMARY KEY, owner TEXT NOT NULL, agent TEXT NOT NULL);`;

/** An owner's checks, in the orchestrator's SQLite: a queue's messages do not survive a crash. */
export class CheckStore {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
    sql.exec(SCHEMA);
  }

  save(entry: Omit<CheckEntry, "changedAt">): CheckEntry {
    const saved = { ...entry, changedAt: Date.now() };
    this.#sql.exec(
      `INSERT INTO checks_v1 (case_id, check_id, entry) VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET entry = excluded.entry`,
      entry.ticket.caseId,
      entry.ticket.checkId,
      JSON.stringify(saved),
    );
    return saved;
  }

  find({ caseId, checkId }: Pick<Ticket, "caseId" | "checkId">): CheckEntry | undefined {
    return this.#select("case_id = ? AND check_id = ?", caseId, checkId)[0];
  }

  findTask(taskId: string): TaskEntry | undefined {
    const entry = this.find({ caseId: taskId, checkId: TASK_CHECK_ID });
    return entry?.task && { ...entry, task: entry.task };
  }

  /** Oldest first. */
  inState(state: Exclude<CheckState, "finished">): CheckEntry[] {
    return this.#select("state = ? ORDER BY rowid", state);
  }

  unfinished(): CheckEntry[] {
    return this.#select("state IN ('held', 'queued', 'running') ORDER BY rowid");
  }

  /** Newest first. */
  lastFinished(count: number): CheckEntry[] {
    return this.#select("state = 'finished' ORDER BY changed_at DESC LIMIT ?", count);
  }

  finishedBefore(time: number, count: number): CheckEntry[] {
    return this.#select("state = 'finished' AND changed_at < ? LIMIT ?", time, count);
  }

  /** Of the unfinished checks, and of the newest that ended since then. */
  timings(since: number, count: number): Timing[] {
    const ended = "state = 'finished' AND changed_at >= ? ORDER BY changed_at DESC LIMIT ?";
    return [...this.unfinished(), ...this.#select(ended, since, count)].map((entry) => ({
      createdAt: entry.createdAt,
      endedAt: entry.ending ? entry.changedAt : null,
      cached: entry.cached ?? false,
      failed: entry.ending?.failure?.type === "fault",
    }));
  }

  figures(sample: number): Figures {
    const groups = this.#sql
      .exec<{ entry: string; count: number; hits: number }>(
        `SELECT entry, count(*) AS count, count(entry ->> 'cached') AS hits FROM checks_v1
         GROUP BY state, entry -> '$.ending.failure' IS NULL`,
      )
      .toArray();
    const waits = this.lastFinished(sample).map((entry) => entry.changedAt - entry.createdAt);
    const figures: Figures = { total: 0, byStatus: {}, cacheHits: 0, waits };
    for (const { entry, count, hits } of groups) {
      const status = statusOf(JSON.parse(entry) as CheckEntry);
      figures.byStatus[status] = (figures.byStatus[status] ?? 0) + count;
      figures.total += count;
      figures.cacheHits += hits;
    }
    return figures;
  }

  remove({ caseId, checkId }: Ticket): void {
    this.#sql.exec("DELETE FROM checks_v1 WHERE case_id = ? AND check_id = ?", caseId, checkId);
  }

  removeUnfinished(caseId: string): void {
    this.#sql.exec("DELETE FROM checks_v1 WHERE case_id = ? AND state != 'finished'", caseId);
  }

  /** Its finished checks keep their times for the figures, under an id that names no case. */
  removeCase(caseId: string): void {
    this.removeUnfinished(caseId);
    this.#sql.exec(
      `UPDATE checks_v1 SET case_id = ?2, entry = json_replace(entry, '$.ticket.caseId', ?2,
         '$.ticket.lane', ?2, '$.ticket.specHash', '', '$.ending.failure.fault.message', '',
         '$.ending.failure.fault.remedy', '')
       WHERE case_id = ?1`,
      caseId,
      DELETED + crypto.randomUUID(),
    );
  }

  addRun(run: WorkflowRun): void {
    this.#sql.exec("INSERT INTO runs_v1 VALUES (?, ?, ?)", run.id, run.owner, run.agent);
  }

  removeRun(id: string): void {
    this.#sql.exec("DELETE FROM runs_v1 WHERE id = ?", id);
  }

  /** Workflow instances that no running check needs. */
  leftoverRuns(): WorkflowRun[] {
    const needed = "SELECT entry ->> 'runId' FROM checks_v1 WHERE state = 'running'";
    return this.#sql
      .exec<Pick<WorkflowRun, keyof WorkflowRun>>(
        `SELECT * FROM runs_v1 WHERE id NOT IN (${needed})`,
      )
      .toArray();
  }

  #select(condition: string, ...values: (string | number)[]): CheckEntry[] {
    return this.#sql
      .exec<{ entry: string }>(`SELECT entry FROM checks_v1 WHERE ${condition}`, ...values)
      .toArray()
      .map((row) => JSON.parse(row.entry) as CheckEntry);
  }
}

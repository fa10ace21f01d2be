import type { Answer } from "./answer.ts";
import { type Command, type CommandResult, NEEDS_DOWNLOAD } from "./contract.ts";

const RUNS_KEPT = 100;
const COMMAND_CHARACTERS = 120;

export type RunSummary = {
  /** When it ended, in milliseconds since 1970. */
  at: number;
  command: string;
  ending: CommandResult["ending"] | "fault";
  exitCode: number | null;
  ms: number;
  cpuMs: number;
  peakMemoryMb: number;
};

/** A sandbox's latest runs, with none of their files or output. */
export class RunHistory {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
    sql.exec(`CREATE TABLE IF NOT EXISTS runs_v1 (
      id INTEGER PRIMARY KEY, at INTEGER, command TEXT, ending TEXT, exitCode INTEGER,
      ms REAL, cpuMs REAL, peakMemoryMb REAL
    )`);
  }

  add(command: Command, answered: Answer<CommandResult>): void {
    const fault = { ending: "fault", exitCode: null, ms: 0, cpuMs: 0, peakMemoryMb: 0 };
    const run = "value" in answered ? answered.value : fault;
    const isInstall = command.installs !== undefined;
    const wasAlreadyInstalled = isInstall && run.exitCode === 0 && run.ms === 0;
    if (wasAlreadyInstalled || (isInstall && run.exitCode === NEEDS_DOWNLOAD)) return;
    const step = command.downloads ? "(downloading packages)" : "(installing packages)";
    const shown = isInstall ? step : command.argv.join(" ");
    this.#sql.exec(
      "INSERT INTO runs_v1 VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
      Date.now(),
      shown.slice(0, COMMAND_CHARACTERS),
      run.ending,
      run.exitCode,
      run.ms,
      run.cpuMs,
      run.peakMemoryMb,
    );
    this.#sql.exec("DELETE FROM runs_v1 WHERE id <= last_insert_rowid() - ?", RUNS_KEPT);
  }

  newestFirst(): RunSummary[] {
    const columns = "at, command, ending, exitCode, ms, cpuMs, peakMemoryMb";
    return this.#sql.exec<RunSummary>(`SELECT ${columns} FROM runs_v1 ORDER BY id DESC`).toArray();
  }
}

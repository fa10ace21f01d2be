import type { ServerSettings } from "../../config/variables.ts";
import { DAY_MS, type Reached, startOfDay } from "./limits.ts";

const MINUTE_MS = 60_000;
const KEPT_MS = 8 * DAY_MS;

export type Spend = { tokens: number; costUsd: number };

/** What an owner's model calls used, by the minute. Deleting a case gives nothing back. */
export class SpendLog {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
    sql.exec(
      "CREATE TABLE IF NOT EXISTS spend_v1 (at INTEGER PRIMARY KEY, tokens INTEGER, costUsd REAL)",
    );
  }

  add({ tokens, costUsd }: Spend): void {
    const now = Date.now();
    this.#sql.exec(
      `INSERT INTO spend_v1 VALUES (?1, ?2, ?3)
       ON CONFLICT DO UPDATE SET tokens = tokens + ?2, costUsd = costUsd + ?3`,
      now - (now % MINUTE_MS),
      tokens,
      costUsd,
    );
    this.#sql.exec("DELETE FROM spend_v1 WHERE at < ?", now - KEPT_MS);
  }

  since(time: number): (Spend & { at: number })[] {
    const sql = "SELECT * FROM spend_v1 WHERE at >= ?";
    return this.#sql.exec<Spend & { at: number }>(sql, time).toArray();
  }

  today(): Spend {
    const sql =
      "SELECT total(tokens) AS tokens, total(costUsd) AS costUsd FROM spend_v1 WHERE at >= ?";
    return this.#sql.exec<Spend>(sql, startOfDay()).one();
  }

  overspent({ JURY_DAILY_TOKENS, JURY_DAILY_USD }: ServerSettings): Reached | undefined {
    const { tokens, costUsd } = this.today();
    const outOfTokens = tokens >= (JURY_DAILY_TOKENS ?? Infinity);
    if (!outOfTokens && costUsd < (JURY_DAILY_USD ?? Infinity)) return undefined;
    const [amount, variable] = outOfTokens
      ? [`${JURY_DAILY_TOKENS?.toLocaleString("en")} tokens`, "JURY_DAILY_TOKENS"]
      : [`$${JURY_DAILY_USD}`, "JURY_DAILY_USD"];
    return {
      code: "daily_limit",
      message: `You have used today's ${amount}.`,
      remedy: `Go on after midnight UTC, or ask the operator to raise ${variable}.`,
      retryAfterSeconds: (startOfDay() + DAY_MS - Date.now()) / 1000,
    };
  }
}

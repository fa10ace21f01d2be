import type { Metrics } from "../../core/api/status.ts";
import type { Usage } from "../../core/record/debate.ts";
import type { Outcome } from "../../core/record/verdict.ts";
import { type DatabaseEnv, ofOwner, select } from "./database.ts";

const MOST_TIMINGS = 50_000;

/** In this file, a null owner is every owner. */
export async function totalUsage(env: DatabaseEnv, owner: string | null): Promise<Usage> {
  const [sums] = await select<Omit<Usage, "costUsd"> & { costUsd: number | null }>(
    env,
    `SELECT total(model_calls) AS modelCalls, total(input_tokens) AS inputTokens,
       total(output_tokens) AS outputTokens, sum(cost_usd) AS costUsd
     FROM cases WHERE ${ofOwner(owner)}`,
    owner,
  );
  const none = { modelCalls: 0, inputTokens: 0, outputTokens: 0 };
  return { ...none, ...sums, costUsd: sums?.costUsd ?? undefined };
}

export async function caseCounts(
  env: DatabaseEnv,
  owner: string | null,
): Promise<Omit<Metrics["cases"], "latency">> {
  const countBy = async (column: "status" | "outcome"): Promise<Record<string, number>> => {
    const rows = await select<{ name: string; count: number }>(
      env,
      `SELECT ${column} AS name, count(*) AS count FROM cases
       WHERE ${ofOwner(owner)} AND NOT deleted AND name IS NOT NULL GROUP BY name`,
      owner,
    );
    return Object.fromEntries(rows.map(({ name, count }) => [name, count]));
  };
  const [byStatus, byOutcome] = await Promise.all([countBy("status"), countBy("outcome")]);
  const total = Object.values(byStatus).reduce((sum, count) => sum + count, 0);
  return { total, byStatus, byOutcome };
}

/** How long the newest closed cases took. */
export async function caseTimes(
  env: DatabaseEnv,
  owner: string | null,
  count: number,
): Promise<number[]> {
  const sql = `SELECT ms FROM cases WHERE ${ofOwner(owner)} AND status = 'closed' AND NOT deleted
    ORDER BY position DESC LIMIT ?2`;
  return (await select<{ ms: number }>(env, sql, owner, count)).map((row) => row.ms);
}

export interface CaseTiming {
  createdAt: number;
  updatedAt: number;
  /** Null while it is open or stopped. */
  outcome: Outcome | null;
  ms: number;
}

/** A deleted case counts too, as its checks and its tokens do, and an imported one only once it goes on. */
export function caseTimings(
  env: DatabaseEnv,
  owner: string | null,
  since: number,
): Promise<CaseTiming[]> {
  const sql = `SELECT created_at AS createdAt, updated_at AS updatedAt, ms,
      iif(status IN ('closed', 'waiting'), outcome, NULL) AS outcome
    FROM cases WHERE ${ofOwner(owner)} AND updated_at >= max(?2, imported_at)
    ORDER BY updated_at DESC LIMIT ?3`;
  return select<CaseTiming>(env, sql, owner, since, MOST_TIMINGS);
}

import type { Metrics } from "../core/api/status.ts";
import type { Usage } from "../core/record/debate.ts";
import type { Env } from "../env.ts";
import { select } from "./database.ts";

export async function totalUsage(env: Env, owner: string): Promise<Usage> {
  const [sums] = await select<Omit<Usage, "costUsd"> & { costUsd: number | null }>(
    env,
    `SELECT total(model_calls) AS modelCalls, total(input_tokens) AS inputTokens,
       total(output_tokens) AS outputTokens, sum(cost_usd) AS costUsd
     FROM cases WHERE owner = ?`,
    owner,
  );
  const none = { modelCalls: 0, inputTokens: 0, outputTokens: 0 };
  return { ...none, ...sums, costUsd: sums?.costUsd ?? undefined };
}

export async function caseCounts(
  env: Env,
  owner: string,
): Promise<Omit<Metrics["cases"], "latency">> {
  const countBy = async (column: "status" | "outcome"): Promise<Record<string, number>> => {
    const rows = await select<{ name: string; count: number }>(
      env,
      `SELECT ${column} AS name, count(*) AS count FROM cases
       WHERE owner = ? AND NOT deleted AND name IS NOT NULL GROUP BY name`,
      owner,
    );
    return Object.fromEntries(rows.map(({ name, count }) => [name, count]));
  };
  const [byStatus, byOutcome] = await Promise.all([countBy("status"), countBy("outcome")]);
  const total = Object.values(byStatus).reduce((sum, count) => sum + count, 0);
  return { total, byStatus, byOutcome };
}

/** How long the newest closed cases took. */
export async function caseTimes(env: Env, owner: string, count: number): Promise<number[]> {
  const sql = `SELECT ms FROM cases WHERE owner = ? AND status = 'closed' AND NOT deleted
    ORDER BY position DESC LIMIT ?`;
  return (await select<{ ms: number }>(env, sql, owner, count)).map((row) => row.ms);
}

import type { Config } from "../../config/variables.ts";
import { MIGRATIONS } from "./migrations.ts";

export interface DatabaseEnv extends Config {
  D1_METRICS: D1Database;
}

// A flag and not a shared promise: a promise dies with the request that made it.
let migrated = false;

/** D1, with its tables brought up to date on first use. */
async function database(env: DatabaseEnv): Promise<D1Database> {
  if (!migrated) await migrate(env.D1_METRICS);
  migrated = true;
  return env.D1_METRICS;
}

async function migrate(db: D1Database): Promise<void> {
  await db.exec("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)");
  const applied = await appliedVersion(db);
  for (const [index, statements] of MIGRATIONS.entries()) {
    const version = index + 1;
    if (version <= applied) continue;
    try {
      await db.batch([
        db.prepare("INSERT INTO migrations VALUES (?)").bind(version),
        ...statements.map((statement) => db.prepare(statement)),
      ]);
    } catch (error) {
      const anotherRequestAppliedIt = (await appliedVersion(db)) >= version;
      if (!anotherRequestAppliedIt) throw error;
    }
  }
}

async function appliedVersion(db: D1Database): Promise<number> {
  const newest = db.prepare("SELECT max(version) AS version FROM migrations");
  return (await newest.first<number>("version")) ?? 0;
}

export async function select<Row>(
  env: DatabaseEnv,
  sql: string,
  ...values: unknown[]
): Promise<Row[]> {
  const statement = (await database(env)).prepare(sql).bind(...values);
  return (await statement.all<Row>()).results;
}

/** A condition on the value ?1, which is an owner, or null for every owner. */
export function ofOwner(owner: string | null): string {
  return owner === null ? "?1 IS NULL" : "owner = ?1";
}

export async function write(env: DatabaseEnv, sql: string, ...values: unknown[]): Promise<void> {
  await select(env, sql, ...values);
}

/** Runs the statement once for each row of values, in one transaction. */
export async function writeAll(env: DatabaseEnv, sql: string, rows: unknown[][]): Promise<void> {
  const db = await database(env);
  await db.batch(rows.map((values) => db.prepare(sql).bind(...values)));
}

/** One page, newest first. The statement's last two values are a position to stay below, and a limit. */
export async function selectPage<Row extends { position: number }>(
  env: DatabaseEnv,
  { cursor, limit }: { cursor?: string; limit: number },
  sql: string,
  ...values: unknown[]
): Promise<{ rows: Row[]; next: string | null }> {
  const before = Math.min(Number(cursor ?? Infinity), Number.MAX_SAFE_INTEGER);
  const found = await select<Row>(env, sql, ...values, before, limit + 1);
  const rows = found.slice(0, limit);
  return { rows, next: found.length > limit ? String(rows.at(-1)?.position) : null };
}

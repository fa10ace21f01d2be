import type { Monitor } from "../../../agents/monitor.ts";
import { DAY_MS } from "../access/limits.ts";
import { LOCAL_OWNER } from "../../config/mode.ts";
import type { Env } from "../env.ts";
import { logFailure } from "../../log.ts";
import { select, write } from "../storage/database.ts";

const NOTED_EVERY_MS = 10 * 60_000;

const noted = new Map<string, number>();

export function monitorOf(env: Env): DurableObjectStub<Monitor> {
  return env.MONITOR.getByName("server");
}

/** Lists an owner as active, and sees that the Monitor is watching. It never throws. */
export async function noteOwner(env: Env, owner: string): Promise<void> {
  if (Date.now() - (noted.get(owner) ?? 0) < NOTED_EVERY_MS) return;
  noted.set(owner, Date.now());
  try {
    await write(env, "INSERT OR REPLACE INTO owners VALUES (?, ?)", owner, Date.now());
    await monitorOf(env).start();
  } catch (error) {
    noted.delete(owner);
    logFailure("listing an owner as active", error, { owner });
  }
}

/** Checks and spend are kept for a week, so nobody who was away for longer has any. */
export async function activeOwners(env: Env, withinMs = 8 * DAY_MS): Promise<string[]> {
  const sql = "SELECT owner FROM owners WHERE seen_at >= ? ORDER BY owner";
  const rows = await select<{ owner: string }>(env, sql, Date.now() - withinMs);
  // The first release listed no owners, and had only this one.
  return [...new Set([LOCAL_OWNER, ...rows.map(({ owner }) => owner)])];
}

/** Asks about one owner, or about each active one for null. */
export async function eachOwner<Value>(
  env: Env,
  whose: string | null,
  ask: (owner: string) => Promise<Value>,
): Promise<Value[]> {
  return Promise.all((whose === null ? await activeOwners(env) : [whose]).map(ask));
}

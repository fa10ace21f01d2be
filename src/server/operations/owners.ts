import type { Operations } from "../../core/api/operations.ts";
import type { Lease } from "../../sandbox/container-pool.ts";
import { DAY_MS } from "../access/limits.ts";
import { LOCAL_OWNER } from "../../config/mode.ts";
import { logFailure } from "../../log.ts";
import { type DatabaseEnv, select, write } from "../storage/database.ts";

const NOTED_EVERY_MS = 10 * 60_000;

const noted = new Map<string, number>();

/** What agents/monitor.ts answers. */
export interface MonitorObject {
  /** An alarm and not a cron trigger, since only an alarm also rings on a laptop. */
  start(): Promise<void>;
  lease(sandboxId: string): Lease;
  release(sandboxId: string): void;
  report(): Omit<Operations, "owners">;
}

export interface MonitorEnv {
  MONITOR: DurableObjectNamespace<Rpc.DurableObjectBranded & MonitorObject>;
}

export function monitorOf(env: MonitorEnv): ReturnType<MonitorEnv["MONITOR"]["getByName"]> {
  return env.MONITOR.getByName("server");
}

/** Lists an owner as active, and sees that the Monitor is watching. It never throws. */
export async function noteOwner(env: DatabaseEnv & MonitorEnv, owner: string): Promise<void> {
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
export async function activeOwners(env: DatabaseEnv, withinMs = 8 * DAY_MS): Promise<string[]> {
  const sql = "SELECT owner FROM owners WHERE seen_at >= ? ORDER BY owner";
  const rows = await select<{ owner: string }>(env, sql, Date.now() - withinMs);
  // The first release listed no owners, and had only this one.
  return [...new Set([LOCAL_OWNER, ...rows.map(({ owner }) => owner)])];
}

/** Asks about one owner, or about each active one for null. */
export async function eachOwner<Value>(
  env: DatabaseEnv,
  whose: string | null,
  ask: (owner: string) => Promise<Value>,
): Promise<Value[]> {
  return Promise.all((whose === null ? await activeOwners(env) : [whose]).map(ask));
}

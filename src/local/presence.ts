import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";

/** What a running server leaves in its data folder, so that a command can find it. */
const Notice = z.object({
  format: z.literal(1),
  url: z.string(),
  /** `JURY_MODEL`, as the server was started with it. */
  model: z.string(),
  untilIdle: z.boolean(),
});
export type Notice = z.infer<typeof Notice>;

const IDLE_CHECK_MS = 500;
/** Longer than a server takes to stop. */
const JOIN_WAIT_MS = 10_000;

/** SQLite's locks are the kernel's, so they end with their process and are never stale. */
function lock(path: string, sql: string, timeout = 0): DatabaseSync | undefined {
  const database = new DatabaseSync(path, { timeout });
  try {
    database.exec(sql);
    return database;
  } catch (error) {
    database.close();
    if (String(error).includes("database is locked")) return undefined;
    throw error;
  }
}

const ALONE = "PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE";
const SHARED = "BEGIN; SELECT * FROM sqlite_master";

/** Miniflare takes no lock, and two servers on one folder crash workerd. Undefined if it is taken. */
export function lockForServer(folder: string, waitMs: number): DatabaseSync | undefined {
  const held = lock(join(folder, "lock"), ALONE, waitMs);
  if (held) withdraw(folder);
  return held;
}

export function hasServer(folder: string): boolean {
  const probe = lock(join(folder, "lock"), SHARED);
  probe?.close();
  return probe === undefined;
}

export function announce(folder: string, notice: Notice): void {
  const path = join(folder, "server.json");
  writeFileSync(`${path}.new`, `${JSON.stringify(notice)}\n`);
  renameSync(`${path}.new`, path);
}

export function withdraw(folder: string): void {
  rmSync(join(folder, "server.json"), { force: true });
}

/** Undefined while a folder's server is starting or stopping, and where it has none. */
export function findServer(folder: string): Notice | undefined {
  try {
    if (!hasServer(folder)) return undefined;
    return Notice.parse(JSON.parse(readFileSync(join(folder, "server.json"), "utf8")));
  } catch {
    return undefined;
  }
}

/** A lock that is collected as garbage lets go. */
const kept = new Map<string, DatabaseSync | undefined>();

/** Counts this process as one of the folder's clients until it ends. */
export function joinClients(folder: string): void {
  mkdirSync(folder, { recursive: true });
  if (!kept.get(folder)) kept.set(folder, lock(join(folder, "clients"), SHARED, JOIN_WAIT_MS));
}

/** From then on a new client waits for this process to end, so none joins a server that is stopping. */
export async function lastClientLeft(folder: string): Promise<void> {
  while (!kept.get(folder)) {
    await sleep(IDLE_CHECK_MS);
    kept.set(folder, lock(join(folder, "clients"), ALONE));
  }
}

import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";

/** Waits for a lock between processes. It is the kernel's, so one that crashed does not keep it. */
export async function takeLock(path: string, signal: AbortSignal): Promise<Disposable> {
  for (;;) {
    const database = new DatabaseSync(path);
    try {
      database.exec("BEGIN IMMEDIATE");
      return database;
    } catch (error) {
      database.close();
      if (!String(error).includes("database is locked")) throw error;
    }
    await sleep(500, undefined, { signal });
  }
}

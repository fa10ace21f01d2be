import type { Env } from "../env.ts";
import { logFailure } from "../log.ts";
import { write } from "./database.ts";

/** Notes who did what. `subject` is an id, never a token or a key. It never throws. */
export async function audit(
  env: Env,
  owner: string,
  action: `${string}.${string}`,
  subject: string,
): Promise<void> {
  try {
    const sql = "INSERT INTO audit_log (at, owner, action, subject) VALUES (?, ?, ?, ?)";
    await write(env, sql, Date.now(), owner, action, subject);
  } catch (error) {
    logFailure("writing the audit log", error, { action, subject });
  }
}

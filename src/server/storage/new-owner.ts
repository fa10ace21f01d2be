import { LOCAL_OWNER } from "../../config/mode.ts";
import { type DatabaseEnv, select } from "./database.ts";

/** Rows outlive what they describe, so these also know an owner whose keys and cases are gone. */
const TRACES = ["owners", "keys", "cases", "settings", "audit_log"]
  .map((table) => `EXISTS (SELECT 1 FROM ${table} WHERE owner = ?1)`)
  .join(" OR ");

/** True if nobody has ever had this name. One statement, so that two callers cannot both get it. */
export async function claimOwner(env: DatabaseEnv, owner: string): Promise<boolean> {
  if (owner === LOCAL_OWNER) return false;
  const sql = `INSERT INTO owners SELECT ?1, 0 WHERE NOT (${TRACES}) RETURNING owner`;
  return (await select(env, sql, owner)).length > 0;
}

/** Names a new person after their key. Every name from Cloudflare Access has an @, so this has none. */
export async function addOwner(env: DatabaseEnv, keyName: string): Promise<string> {
  const letters = keyName.normalize("NFKD").replaceAll(/[\p{M}'’]/gu, "");
  const stem =
    letters
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 100) ?? "person";
  for (let count = 1; ; count++) {
    const owner = count === 1 ? stem : `${stem}-${count}`;
    if (await claimOwner(env, owner)) return owner;
  }
}

import { settingsOf } from "../../config/mode.ts";
import { size } from "../../core/present/quantities.ts";
import { Refusal } from "../../core/refusal.ts";
import type { ProjectEnv } from "../../projects/store.ts";
import { type DatabaseEnv, select } from "../storage/database.ts";

export const MB = 1_000_000;

/** An owner's projects, and what each of their cases was filed with or imported as. */
export async function storedBytes(env: DatabaseEnv & ProjectEnv, owner: string): Promise<number> {
  const sql = "SELECT total(bytes) AS bytes FROM cases WHERE owner = ? AND NOT deleted";
  let bytes = (await select<{ bytes: number }>(env, sql, owner))[0]?.bytes ?? 0;
  let cursor: string | undefined;
  do {
    const page = await env.R2_ARTIFACTS.list({ prefix: `${owner}/projects/`, cursor });
    for (const object of page.objects) bytes += object.size;
    cursor = page.truncated ? page.cursor : undefined;
  } while (cursor);
  return bytes;
}

/** Gives a check that refuses to store so many more bytes, where they would pass the owner's quota. */
export async function storageCheck(
  env: DatabaseEnv & ProjectEnv,
  owner: string,
): Promise<(bytes: number) => void> {
  const limit = (settingsOf(env).JURY_STORAGE_MB ?? Infinity) * MB;
  const used = limit === Infinity ? 0 : await storedBytes(env, owner);
  return (bytes) => {
    if (used + bytes <= limit) return;
    const cause = `This server keeps ${size(limit)} of cases and projects for you. You have ${size(used)}, and this would pass the limit.`;
    throw new Refusal(
      "storage_full",
      `${cause} Delete some cases, or ask the operator to raise JURY_STORAGE_MB.`,
      413,
    );
  };
}

import { z } from "zod";
import { RemoteProvider, Settings } from "../core/api/settings.ts";
import type { Env } from "../env.ts";
import { logFailure } from "../log.ts";
import { select, write } from "./database.ts";

const StoredProvider = z.object({
  baseUrl: z.string().optional(),
  /** With the address that it was given for. */
  key: z.object({ value: z.string(), baseUrl: z.string() }).optional(),
});
export type StoredProvider = z.infer<typeof StoredProvider>;

const StoredSettings = Settings.pick({ preset: true, budget: true, models: true }).extend({
  format: z.literal(1),
  providers: z.partialRecord(RemoteProvider, StoredProvider),
});
export type StoredSettings = z.infer<typeof StoredSettings>;

const UNSET: StoredSettings = { format: 1, preset: null, budget: {}, models: {}, providers: {} };

const lastRead = new Map<string, StoredSettings>();

export async function readSettings(env: Env, owner: string): Promise<StoredSettings> {
  const [row] = await select<{ value: string }>(
    env,
    "SELECT value FROM settings WHERE owner = ?",
    owner,
  );
  const settings = row ? StoredSettings.parse(JSON.parse(row.value)) : UNSET;
  lastRead.set(owner, settings);
  return settings;
}

/** For a running case, which a failure of D1 must not stop. */
export async function lastKnownSettings(env: Env, owner: string): Promise<StoredSettings> {
  try {
    return await readSettings(env, owner);
  } catch (error) {
    logFailure("reading settings", error, { owner });
    return lastRead.get(owner) ?? UNSET;
  }
}

export async function saveSettings(
  env: Env,
  owner: string,
  settings: StoredSettings,
): Promise<void> {
  const json = JSON.stringify(settings);
  await write(env, "INSERT OR REPLACE INTO settings (owner, value) VALUES (?, ?)", owner, json);
  lastRead.set(owner, settings);
}

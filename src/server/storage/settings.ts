import { z } from "zod";
import { isLaptop } from "../../config/mode.ts";
import { RemoteProvider } from "../../core/api/settings.ts";
import { Refusal } from "../../core/refusal.ts";
import { type Roster, rosterFrom } from "../../models/roster.ts";
import { StoredSettings } from "../../models/stored-settings.ts";
import { logFailure } from "../../log.ts";
import { type DatabaseEnv, select, write } from "./database.ts";
import { seal, unseal } from "./sealing.ts";

/** In format 2 each key's value is encrypted. */
const Row = StoredSettings.extend({ format: z.literal([1, 2]) });

const UNSET: StoredSettings = { preset: null, budget: {}, models: {}, providers: {} };

const lastRead = new Map<string, StoredSettings>();

export async function readSettings(env: DatabaseEnv, owner: string): Promise<StoredSettings> {
  const sql = "SELECT value FROM settings WHERE owner = ?";
  const [row] = await select<{ value: string }>(env, sql, owner);
  const settings = row ? await opened(env, owner, row.value) : UNSET;
  lastRead.set(owner, settings);
  return settings;
}

/** A key that another secret sealed reads as no key. Format 1 is sealed when it is first read. */
async function opened(env: DatabaseEnv, owner: string, json: string): Promise<StoredSettings> {
  const { format, ...settings } = Row.parse(JSON.parse(json));
  if (format === 2) {
    return withKeys(owner, settings, (purpose, value) =>
      unseal(env.JURY_SECRET ?? "", purpose, value),
    );
  }
  if (env.JURY_SECRET) {
    const sql = "UPDATE settings SET value = ? WHERE owner = ? AND value = ?";
    await write(env, sql, await rowOf(env, owner, settings), owner, json);
  }
  return settings;
}

/** For a running case, which a failure of D1 must not stop. */
export async function lastKnownSettings(env: DatabaseEnv, owner: string): Promise<StoredSettings> {
  try {
    return await readSettings(env, owner);
  } catch (error) {
    logFailure("reading settings", error, { owner });
    return lastRead.get(owner) ?? UNSET;
  }
}

export async function rosterFor(env: DatabaseEnv, owner: string): Promise<Roster> {
  return rosterFrom(env, await lastKnownSettings(env, owner));
}

export async function saveSettings(
  env: DatabaseEnv,
  owner: string,
  settings: StoredSettings,
): Promise<void> {
  const json = await rowOf(env, owner, settings);
  await write(env, "INSERT OR REPLACE INTO settings (owner, value) VALUES (?, ?)", owner, json);
  lastRead.set(owner, settings);
}

async function rowOf(env: DatabaseEnv, owner: string, settings: StoredSettings): Promise<string> {
  const secret = env.JURY_SECRET;
  if (secret) {
    const sealed = await withKeys(owner, settings, (purpose, value) =>
      seal(secret, purpose, value),
    );
    return JSON.stringify({ format: 2, ...sealed });
  }
  if (!isLaptop(env) && Object.values(settings.providers).some(({ key }) => key)) {
    const message =
      "This server has no JURY_SECRET to encrypt a key with. Ask the operator to run `npm run deploy`, which makes one.";
    throw new Refusal("no_secret", message, 501);
  }
  return JSON.stringify({ format: 1, ...settings });
}

/** The purpose ties a key to its owner and its address, so that a row cannot be edited to move it. */
async function withKeys(
  owner: string,
  settings: StoredSettings,
  change: (purpose: string, value: string) => Promise<string | undefined>,
): Promise<StoredSettings> {
  const providers = { ...settings.providers };
  for (const name of RemoteProvider.options) {
    const { key, baseUrl } = providers[name] ?? {};
    if (!key) continue;
    const value = await change(JSON.stringify([owner, name, key.baseUrl]), key.value);
    providers[name] = { baseUrl, key: value === undefined ? undefined : { ...key, value } };
  }
  return { ...settings, providers };
}

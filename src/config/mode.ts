import { type Config, serverSettings, type ServerSettings } from "./variables.ts";

/** A laptop's one user, and a server's first operator. Stored data is keyed by this name. */
export const LOCAL_OWNER = "local";

/** One user, on loopback, with no sign-in. Every other server is closed by default. */
export function isLaptop(env: Config): boolean {
  return Boolean(env.JURY_HOST_URL) && !env.JURY_TEAM;
}

/** Where others can sign in. A laptop has no limit that its user did not set. */
const SHARED_DEFAULTS = {
  JURY_REQUESTS_PER_MINUTE: 600,
  JURY_STRANGER_REQUESTS_PER_MINUTE: 120,
  JURY_STORAGE_MB: 5000,
  JURY_OPEN_CASES: 10,
  JURY_OPEN_TASKS: 250,
  JURY_DAILY_TOKENS: 5_000_000,
  JURY_DAILY_USD: 20,
  JURY_ALERT_FAULTS: 5,
  JURY_ALERT_QUEUE_SECONDS: 300,
  JURY_LOG: "info",
} satisfies Partial<ServerSettings>;

const known = new WeakMap<Config, ServerSettings>();

export function settingsOf(env: Config): ServerSettings {
  const settings = known.get(env) ?? serverSettings(env, isLaptop(env) ? {} : SHARED_DEFAULTS);
  known.set(env, settings);
  return settings;
}

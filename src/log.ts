import { settingsOf } from "./config/mode.ts";
import type { Config } from "./config/variables.ts";
import { maskByItself } from "./core/secrets/catalogue.ts";

type Fields = Record<string, string | number | null | undefined>;

export function causeOf(error: unknown): string {
  return error instanceof Error ? (error.stack ?? error.message) : String(error);
}

/** Logs a failure that nobody is waiting to hear of, as one line of JSON. */
export function logFailure(doing: string, error: unknown, ids: Fields = {}): void {
  const cause = maskByItself(causeOf(error));
  const at = new Date().toISOString();
  console.error(JSON.stringify({ level: "error", at, doing, ...ids, cause }));
}

/** Logs ids and figures, never a user's words. A laptop's terminal is spared unless it asks. */
export function logEvent(env: Config, event: string, fields: Fields): void {
  if (settingsOf(env).JURY_LOG !== "info") return;
  console.log(JSON.stringify({ level: "info", at: new Date().toISOString(), event, ...fields }));
}

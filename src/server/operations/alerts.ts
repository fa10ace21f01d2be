import { fetchOutside } from "../../config/outside.ts";
import { settingsOf } from "../../config/mode.ts";
import { type Alert, AlertName } from "../../core/api/operations.ts";
import { logEvent, logFailure } from "../../log.ts";
import { activitySince, type FiguresEnv, longestWait, spendByOwner } from "./figures.ts";

/** Faults count for this many of the Monitor's looks: a quarter of an hour by default. */
const FAULT_LOOKS = 15;
const WEBHOOK_MS = 10_000;

const WATCHED = {
  faults: { variable: "JURY_ALERT_FAULTS", words: "recent faults and mistrials" },
  queue_age: { variable: "JURY_ALERT_QUEUE_SECONDS", words: "the oldest check's age in seconds" },
  daily_tokens: { variable: "JURY_ALERT_DAILY_TOKENS", words: "tokens used today" },
  daily_usd: { variable: "JURY_ALERT_DAILY_USD", words: "dollars spent today" },
} as const;

/** Raises an alert when a figure reaches its threshold and when it falls back, once each. */
export class Alerts {
  readonly #env: FiguresEnv;
  readonly #kv: SyncKvStorage;

  constructor(env: FiguresEnv, kv: SyncKvStorage) {
    this.#env = env;
    this.#kv = kv;
  }

  get isWatching(): boolean {
    return AlertName.options.some((name) => this.#threshold(name) !== null);
  }

  firing(): Alert[] {
    const watched = AlertName.options.filter((name) => this.#threshold(name) !== null);
    return watched
      .flatMap((name) => this.#standing(name) ?? [])
      .filter(({ state }) => state === "firing");
  }

  async look(): Promise<void> {
    const readings = await takeReadings(this.#env);
    for (const name of AlertName.options) {
      const threshold = this.#threshold(name);
      if (threshold === null) continue;
      const value = readings[name];
      const state = value >= threshold ? "firing" : "cleared";
      if (state === (this.#standing(name)?.state ?? "cleared")) continue;

      const verb = state === "firing" ? "is firing" : "has cleared";
      const text = `Code Jury's alert on ${WATCHED[name].words} ${verb}: ${value}, against a threshold of ${threshold}.`;
      const alert: Alert = { name, state, value, threshold, at: Date.now(), text };
      logEvent(this.#env, `alert.${state}`, { name, value, threshold });
      this.#kv.put(`alert:${name}`, alert);
      this.#kv.put("unsent", [...this.#unsent(), alert].slice(-20));
    }
    await this.#send();
  }

  /** In order. What the webhook does not take is offered again at the next look. */
  async #send(): Promise<void> {
    const url = settingsOf(this.#env).JURY_ALERT_URL;
    for (const alert of this.#unsent()) {
      if (url && !(await post(url, alert))) return;
      this.#kv.put("unsent", this.#unsent().slice(1));
    }
  }

  #threshold(name: AlertName): number | null {
    return settingsOf(this.#env)[WATCHED[name].variable] ?? null;
  }

  #standing(name: AlertName): Alert | undefined {
    return this.#kv.get<Alert>(`alert:${name}`);
  }

  #unsent(): Alert[] {
    return this.#kv.get<Alert[]>("unsent") ?? [];
  }
}

async function takeReadings(env: FiguresEnv): Promise<Record<AlertName, number>> {
  const since = Date.now() - FAULT_LOOKS * settingsOf(env).JURY_WATCH_SECONDS * 1000;
  const [{ cases, checks }, spend] = await Promise.all([
    activitySince(env, null, since),
    spendByOwner(env),
  ]);
  const mistrials = cases.filter(({ outcome }) => outcome === "mistrial");
  return {
    faults: mistrials.length + checks.filter(({ failed }) => failed).length,
    queue_age: Math.floor(longestWait(checks) / 1000),
    daily_tokens: spend.reduce((sum, { tokens }) => sum + tokens, 0),
    daily_usd: Number(spend.reduce((sum, { costUsd }) => sum + costUsd, 0).toFixed(4)),
  };
}

/** A webhook's address is its secret, so no failure names it. */
async function post(url: string, alert: Alert): Promise<boolean> {
  const response = await fetchOutside(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(alert),
    signal: AbortSignal.timeout(WEBHOOK_MS),
  }).catch(() => undefined);
  await response?.body?.cancel();
  if (response?.ok) return true;
  logFailure("sending an alert", `The webhook answered ${response?.status ?? "nothing"}.`);
  return false;
}

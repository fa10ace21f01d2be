import { counted } from "../../core/present/text.ts";
import { Refusal } from "../../core/refusal.ts";

export const DAY_MS = 24 * 60 * 60 * 1000;

/** A limit that was reached, as plain data, since it crosses a Durable Object's boundary. */
export interface Reached {
  code: "rate_limited" | "too_many_cases" | "too_many_tasks" | "daily_limit";
  message: string;
  remedy: string;
  retryAfterSeconds: number;
}

export class LimitRefusal extends Refusal {
  readonly retryAfterSeconds: number;

  constructor({ code, message, remedy, retryAfterSeconds }: Reached) {
    super(code, `${message} ${remedy}`, 429);
    this.retryAfterSeconds = Math.max(1, Math.ceil(retryAfterSeconds));
  }
}

export function refuseIf(reached: Reached | undefined): void {
  if (reached) throw new LimitRefusal(reached);
}

/** Midnight UTC. */
export function startOfDay(now = Date.now()): number {
  return now - (now % DAY_MS);
}

/** A bucket for each name, which holds a minute's requests and refills evenly. */
export class RateLimiter {
  readonly #buckets = new Map<string, { left: number; at: number }>();

  take(name: string, perMinute: number, now = Date.now()): Reached | undefined {
    const perMs = perMinute / 60_000;
    const bucket = this.#buckets.get(name) ?? { left: perMinute, at: now };
    const left = Math.min(perMinute, bucket.left + (now - bucket.at) * perMs);
    this.#buckets.delete(name);
    this.#buckets.set(name, { left: left >= 1 ? left - 1 : left, at: now });
    // A bucket that was left for a minute is full, as a new one is.
    for (const [other, { at }] of this.#buckets) {
      if (now - at < 60_000) break;
      this.#buckets.delete(other);
    }
    if (left >= 1) return undefined;
    const retryAfterSeconds = Math.ceil(Math.min(60, (1 - left) / perMs / 1000));
    return {
      code: "rate_limited",
      message: `This server takes ${perMinute} such requests a minute from you.`,
      remedy: `The limit lifts in ${counted(retryAfterSeconds, "second")}.`,
      retryAfterSeconds,
    };
  }
}

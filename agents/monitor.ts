import { DurableObject } from "cloudflare:workers";
import { settingsOf } from "../src/config/mode.ts";
import type { Operations } from "../src/core/api/operations.ts";
import type { Env } from "../src/server/env.ts";
import { logFailure } from "../src/log.ts";
import { Alerts } from "../src/server/operations/alerts.ts";
import type { MonitorObject } from "../src/server/operations/owners.ts";
import { deleteExpired } from "../src/server/operations/retention.ts";
import { ContainerPool, type Lease } from "../src/sandbox/container-pool.ts";

const LOOKS_A_SWEEP = 15;

/** One a server. Watches the thresholds, deletes what has expired, and leases out the containers. */
export class Monitor extends DurableObject<Env> implements MonitorObject {
  readonly #settings = settingsOf(this.env);
  readonly #alerts = new Alerts(this.env, this.ctx.storage.kv);
  readonly #pool = new ContainerPool(this.ctx.storage.kv, this.#settings.JURY_CONTAINERS);
  readonly #lookMs = this.#settings.JURY_WATCH_SECONDS * 1000;

  async start(): Promise<void> {
    if (!this.#alerts.isWatching && !this.#settings.JURY_RETENTION_DAYS) return;
    const next = Date.now() + this.#lookMs;
    await this.ctx.storage.setAlarm(Math.min(next, (await this.ctx.storage.getAlarm()) ?? next));
  }

  override async alarm(): Promise<void> {
    const failed = (error: unknown): void => logFailure("watching the server", error);
    if (this.#alerts.isWatching) await this.#alerts.look().catch(failed);
    await this.#sweep().catch(failed);
    await this.start();
  }

  lease(sandboxId: string): Lease {
    return this.#pool.lease(sandboxId);
  }

  release(sandboxId: string): void {
    this.#pool.release(sandboxId);
  }

  report(): Omit<Operations, "owners"> {
    const containers = this.env.JURY_HOST_URL ? null : this.#pool.counts();
    return { alerts: this.#alerts.firing(), containers };
  }

  async #sweep(): Promise<void> {
    const { kv } = this.ctx.storage;
    const days = this.#settings.JURY_RETENTION_DAYS;
    if (!days || Date.now() - (kv.get<number>("sweptAt") ?? 0) < LOOKS_A_SWEEP * this.#lookMs)
      return;
    const hasMore = await deleteExpired(this.env, days);
    if (!hasMore) kv.put("sweptAt", Date.now());
  }
}

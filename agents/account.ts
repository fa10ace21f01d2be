import { DurableObject } from "cloudflare:workers";
import type { AccountObject } from "../src/server/access/account.ts";
import { DAY_MS, RateLimiter, type Reached } from "../src/server/access/limits.ts";
import { settingsOf } from "../src/config/mode.ts";
import { Quota } from "../src/server/access/quota.ts";
import { OpenSockets, type Watch } from "../src/server/access/open-sockets.ts";
import { type Spend, SpendLog } from "../src/server/access/spend-log.ts";
import type { Env } from "../src/server/env.ts";

/** One an owner. Counts what they use against the limits, and ends their sockets with their keys. */
export class Account extends DurableObject<Env> implements AccountObject {
  readonly #settings = settingsOf(this.env);
  readonly #rates = new RateLimiter();
  readonly #spend = new SpendLog(this.ctx.storage.sql);
  readonly #quota = new Quota(this.env, this.ctx.storage.kv);
  readonly #sockets = new OpenSockets(this.env, this.ctx.storage);

  request(bucket: string, perMinute: number): Reached | undefined {
    return this.#rates.take(bucket, perMinute);
  }

  isFirstUseToday(pass: string): boolean {
    const { kv } = this.ctx.storage;
    const isRecent = (at: number | undefined): boolean => Date.now() - (at ?? 0) < DAY_MS;
    if (isRecent(kv.get(`seen:${pass}`))) return false;
    const seen = [...kv.list<number>({ prefix: "seen:" })];
    for (const [key, at] of seen) if (!isRecent(at)) kv.delete(key);
    kv.put(`seen:${pass}`, Date.now());
    return true;
  }

  async claimCase(claim: string, caseId: string): Promise<Reached | undefined> {
    const limit = this.#settings.JURY_OPEN_CASES ?? null;
    return (
      this.overspent() ?? (limit === null ? undefined : this.#quota.claimCase(claim, caseId, limit))
    );
  }

  claimTasks(claim: string, owner: string, count: number): Promise<Reached | undefined> {
    return this.#quota.claimTasks(claim, owner, count, this.#settings.JURY_OPEN_TASKS ?? Infinity);
  }

  settle(claim: string): void {
    this.#quota.settle(claim);
  }

  charge(spend: Spend): void {
    this.#spend.add(spend);
  }

  overspent(): Reached | undefined {
    return this.#spend.overspent(this.#settings);
  }

  spentToday(): Spend {
    return this.#spend.today();
  }

  spentSince(time: number): (Spend & { at: number })[] {
    return this.#spend.since(time);
  }

  watch(watch: Watch): Promise<void> {
    return this.#sockets.add(watch);
  }

  endSockets(keyOrSessionId: string): Promise<void> {
    return this.#sockets.end(keyOrSessionId);
  }

  override alarm(): Promise<void> {
    return this.#sockets.endExpired();
  }
}

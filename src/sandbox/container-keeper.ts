import type { Lease } from "./container-pool.ts";
import { SandboxFault } from "./contract.ts";

const TICK_MS = 20_000;
const IDLE_MS = 60_000;
/** Between two checks of one case its jurors may think for minutes. */
const IDLE_IN_A_CASE_MS = 10 * 60_000;
/** How long a busy owner keeps a container that others are waiting for. */
const TURN_MS = 3 * 60_000;
const PATIENCE_MS = 15 * 60_000;
const ASK_EVERY_MS = 2000;
/** Each run is a process of its own, so nothing in the container shares out its one core. */
const RUNS_AT_ONCE = 4;

export interface KeeperHooks {
  kv: Pick<SyncKvStorage, "get" | "put" | "delete">;
  lease(): Promise<Lease>;
  release(): Promise<void>;
  stop(): Promise<void>;
  hasOpenCase(): Promise<boolean>;
  /** Has `tick` called at this time. */
  setAlarm(time: number): Promise<void>;
}

interface Holding {
  since: number;
  usedAt: number;
}

/** Decides when one container may run: under a lease, and no longer than it is needed. */
export class ContainerKeeper {
  readonly #hooks: KeeperHooks;
  readonly #line: (() => void)[] = [];
  #running = 0;
  #isClosing = false;

  constructor(hooks: KeeperHooks) {
    this.#hooks = hooks;
  }

  /** `work` starts the container if it is not running. */
  async use<Value>(work: () => Promise<Value>, patienceMs = PATIENCE_MS): Promise<Value> {
    const deadline = Date.now() + patienceMs;
    for (;;) {
      const holds = await this.#hold();
      if (holds && !this.#isClosing && this.#running < RUNS_AT_ONCE) break;
      if (Date.now() >= deadline) {
        throw new SandboxFault(
          "Every container is in use. Try again, or ask the operator to raise JURY_CONTAINERS.",
        );
      }
      await this.#pause();
    }
    this.#running++;
    try {
      return await work();
    } finally {
      this.#running--;
      this.#hooks.kv.put("holding", { ...this.#holding(), usedAt: Date.now() });
      this.#line.shift()?.();
    }
  }

  async tick(): Promise<void> {
    if (!this.#holding()) return;
    await this.#hooks.setAlarm(Date.now() + TICK_MS);
    const { granted, contested } = await this.#hooks.lease();
    const mayIdleMs = (await this.#hooks.hasOpenCase()) ? IDLE_IN_A_CASE_MS : IDLE_MS;
    const { since = 0, usedAt = 0 } = this.#holding() ?? {};
    const idleMs = this.#running > 0 ? 0 : Date.now() - usedAt;
    const mustYield = contested && (idleMs >= TICK_MS || Date.now() - since >= TURN_MS);
    this.#isClosing = !granted || mustYield || idleMs >= mayIdleMs;
    if (!this.#isClosing || this.#running > 0) return;

    await this.#hooks.stop();
    await this.#hooks.release();
    this.#hooks.kv.delete("holding");
    this.#isClosing = false;
  }

  #holding(): Holding | undefined {
    return this.#hooks.kv.get<Holding>("holding");
  }

  async #hold(): Promise<boolean> {
    if (!this.#holding() && (await this.#hooks.lease()).granted) {
      this.#hooks.kv.put("holding", { since: Date.now(), usedAt: Date.now() } satisfies Holding);
      await this.#hooks.setAlarm(Date.now() + TICK_MS);
    }
    return this.#holding() !== undefined;
  }

  /** Until a run ends, or it is time to ask again. */
  async #pause(): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, ASK_EVERY_MS);
    this.#line.push(resolve);
    await promise;
    clearTimeout(timer);
    if (this.#line.includes(resolve)) this.#line.splice(this.#line.indexOf(resolve), 1);
  }
}

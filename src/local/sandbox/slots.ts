import { availableParallelism } from "node:os";

const SLOTS_A_CORE = 2;
const LEASE_MS = 1000;

export function slotsForMachine(): Slots {
  return new Slots(SLOTS_A_CORE * availableParallelism(), LEASE_MS);
}

/**
 * Lets a few commands start at a time, taking owners in turn. A slot is a lease: a command that
 * outlasts it runs on, so that one which sleeps or takes minutes holds up nobody.
 */
export class Slots {
  readonly #leaseMs: number;
  /** In the order of their next turn. */
  readonly #waiting = new Map<string, (() => void)[]>();
  #free: number;

  constructor(count: number, leaseMs: number) {
    this.#free = count;
    this.#leaseMs = leaseMs;
  }

  async run<Value>(owner: string, work: () => Promise<Value>): Promise<Value> {
    await new Promise<void>((start) => {
      this.#waiting.set(owner, [...(this.#waiting.get(owner) ?? []), start]);
      this.#handOut();
    });
    const ended = Promise.withResolvers<void>();
    const expiry = setTimeout(ended.resolve, this.#leaseMs);
    void ended.promise.then(() => {
      clearTimeout(expiry);
      this.#free++;
      this.#handOut();
    });
    return work().finally(ended.resolve);
  }

  #handOut(): void {
    for (const [owner, [start, ...rest]] of this.#waiting) {
      if (this.#free === 0) return;
      this.#free--;
      this.#waiting.delete(owner);
      if (rest.length > 0) this.#waiting.set(owner, rest);
      start?.();
    }
  }
}

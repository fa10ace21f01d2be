/** Longer than the platform lets a container idle, so that a lease that lapses has none running. */
export const LEASE_MS = 15 * 60_000;
/** One who is waiting asks again much sooner than this. */
const WAITING_MS = 15_000;

export interface Lease {
  granted: boolean;
  /** Others are waiting for a container. */
  contested: boolean;
}

/** Keeps the deployment under its cap of containers, which the platform does not. First come, first served. */
export class ContainerPool {
  readonly #kv: Pick<SyncKvStorage, "get" | "put">;
  readonly #cap: number;
  readonly #waiting = new Map<string, number>();

  constructor(kv: Pick<SyncKvStorage, "get" | "put">, cap: number) {
    this.#kv = kv;
    this.#cap = cap;
  }

  /** Takes a lease, renews one, or joins the line. */
  lease(id: string): Lease {
    const leases = this.#leases();
    this.#waiting.set(id, Date.now() + WAITING_MS);
    const granted = leases.has(id) || this.#line().indexOf(id) < this.#cap - leases.size;
    if (granted) {
      this.#waiting.delete(id);
      this.#kv.put("leases", leases.set(id, Date.now() + LEASE_MS));
    }
    return { granted, contested: this.#line().length > this.#cap - leases.size };
  }

  release(id: string): void {
    const leases = this.#leases();
    leases.delete(id);
    this.#kv.put("leases", leases);
  }

  counts(): { running: number; waiting: number; cap: number } {
    return { running: this.#leases().size, waiting: this.#line().length, cap: this.#cap };
  }

  #leases(): Map<string, number> {
    const stored = this.#kv.get<Map<string, number>>("leases") ?? [];
    return new Map([...stored].filter(([, until]) => until > Date.now()));
  }

  #line(): string[] {
    for (const [id, until] of this.#waiting) if (until <= Date.now()) this.#waiting.delete(id);
    return [...this.#waiting.keys()];
  }
}

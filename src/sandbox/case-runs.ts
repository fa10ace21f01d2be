import { SandboxFault } from "./contract.ts";

/** Who asked for a run, and when that piece of work began. */
export interface RunOrigin {
  caseId: string;
  since: number;
}

const REMEMBERED_STOPS = 1000;

/** Lets a case's commands be ended. Work that begins after the stop, on a resumption, runs. */
export class CaseRuns {
  readonly #running = new Map<AbortController, string | undefined>();
  readonly #stoppedAt = new Map<string, number>();

  async run<T>(
    origin: RunOrigin | undefined,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    if (origin && origin.since < (this.#stoppedAt.get(origin.caseId) ?? 0)) {
      throw new SandboxFault("The case was stopped.");
    }
    const stopper = new AbortController();
    this.#running.set(stopper, origin?.caseId);
    try {
      return await work(stopper.signal);
    } finally {
      this.#running.delete(stopper);
    }
  }

  stop(caseId: string): void {
    if (this.#stoppedAt.size >= REMEMBERED_STOPS) this.#stoppedAt.clear();
    this.#stoppedAt.set(caseId, Date.now());
    for (const [stopper, owner] of this.#running) {
      if (owner === caseId) stopper.abort();
    }
  }
}

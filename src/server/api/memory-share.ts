import { LimitRefusal } from "../access/limits.ts";

const MB = 1024 * 1024;

/** A body is held about four times over as it is parsed, and all of a Worker's requests share 128 MB. */
const LARGE_BODIES_BYTES = 24 * MB;
const SMALL_BYTES = MB / 4;
/** A request whose client hangs up may never get to give its share back. */
const HELD_MS = 60_000;

const held = new Map<MemoryShare, { bytes: number; since: number }>();

/** One request's part of the memory that is set aside for large bodies. */
export class MemoryShare implements Disposable {
  readonly #since = Date.now();
  #isRefused = false;

  /** Whether it may hold this much. After one refusal it holds nothing. */
  growTo(bytes: number): boolean {
    if (bytes <= SMALL_BYTES) return true;
    held.delete(this);
    for (const [share, { since }] of held) if (Date.now() - since > HELD_MS) held.delete(share);
    const total = held.values().reduce((sum, other) => sum + other.bytes, bytes);
    this.#isRefused ||= total > LARGE_BODIES_BYTES;
    if (!this.#isRefused) held.set(this, { bytes, since: this.#since });
    return !this.#isRefused;
  }

  throwIfRefused(): void {
    if (!this.#isRefused) return;
    throw new LimitRefusal({
      code: "rate_limited",
      message: "The server is reading other large requests.",
      remedy: "Send it again in a moment, or upload its files as a project.",
      retryAfterSeconds: 2,
    });
  }

  [Symbol.dispose](): void {
    held.delete(this);
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { diagnose } from "./diagnose.ts";
import { ModelFailure } from "./model-failure.ts";
import type { Target } from "./target.ts";

const LONGEST_WAIT_MS = 60_000;

/** The one layer that retries. A cancelled call throws the signal's reason, any other a `ModelFailure`. */
export async function withRetries<Value>(
  call: () => Promise<Value>,
  { target, signal, retry }: { target: Target; signal: AbortSignal; retry: boolean },
): Promise<Value> {
  for (let failures = 0; ; failures++) {
    try {
      return await call();
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof ModelFailure) throw error;
      const { fault, retries, afterMs } = diagnose(error, target);
      // Jitter keeps jurors who failed together from coming back together.
      const waitMs = afterMs ?? 1000 * 2 ** failures * (0.5 + Math.random());
      if (!retry || failures >= retries || waitMs > LONGEST_WAIT_MS) throw new ModelFailure(fault);
      await sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }
}

// On one computer, every owner's objects share one thread and this module. Whatever one owner has
// under way delays each step of another's case, so an owner starts less while another is at work.
import { isLaptop } from "../../config/mode.ts";
import type { Config } from "../../config/variables.ts";

/** Work that has run for this long is waiting on something, and no longer takes a share. */
export const LEASE_MS = 1000;
const AT_WORK_MS = 3000;
const LOOK_MS = 100;
/** About what a case's first turns take, which run after it is filed. */
const GAP_MS = 300;
const SHARES = { alone: 4, besideOthers: 1 };

const lastAtWork = new Map<string, number>();

function isSharedComputer(env: Config): boolean {
  return env.JURY_HOST_URL !== undefined && !isLaptop(env);
}

export function noteWork(env: Config, owner: string): void {
  if (isSharedComputer(env)) lastAtWork.set(owner, Date.now());
}

/** How many pieces of work an owner may have begun within the lease. */
export function shareOf(env: Config, owner: string): number {
  if (!isSharedComputer(env)) return Infinity;
  for (const [other, at] of lastAtWork) if (Date.now() - at > AT_WORK_MS) lastAtWork.delete(other);
  const isAlone = lastAtWork.keys().every((other) => other === owner);
  return isAlone ? SHARES.alone : SHARES.besideOthers;
}

const filings = new Set<{ owner: string; at: number }>();

/**
 * Lets an owner file one thing at a time, since each sets more going. It looks again and again, as a
 * promise cannot be handed from one request to another.
 */
export async function inTurn<Value>(
  env: Config,
  owner: string,
  file: () => Promise<Value>,
): Promise<Value> {
  if (!isSharedComputer(env)) return file();
  const isBusy = (): boolean =>
    filings.values().some((other) => other.owner === owner && Date.now() - other.at < LEASE_MS);
  noteWork(env, owner);
  let hasWaited = false;
  for (; isBusy(); hasWaited = true) await scheduler.wait(LOOK_MS);
  const filing = { owner, at: Date.now() };
  filings.add(filing);
  try {
    if (hasWaited && shareOf(env, owner) === SHARES.besideOthers) await scheduler.wait(GAP_MS);
    return await file();
  } finally {
    filings.delete(filing);
  }
}

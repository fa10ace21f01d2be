import { logFailure } from "../../log.ts";
import type { CheckEvidence } from "../check-type.ts";
import { checkType } from "../check-types.ts";
import type { QueueEnv } from "./addresses.ts";
import type { Ticket } from "./messages.ts";

/** Evidence is trusted only from this build's runner. */
const BUILD = String(import.meta.env.JURY_BUILD_ID);

/** The toolchain and unpinned packages can change without a new build. */
const KEPT_SECONDS = 24 * 60 * 60;

interface CachedResult {
  build: string;
  result: CheckEvidence;
}

function keyOf(owner: string, specHash: string): string {
  return `${owner}/evidence/${specHash}`;
}

/** A cache that cannot be read is a miss. */
export async function readCached(
  env: QueueEnv,
  ticket: Ticket,
): Promise<CheckEvidence | undefined> {
  if (!ticket.cacheable) return undefined;
  try {
    const entry = await env.KV_STATE.get<CachedResult>(
      keyOf(ticket.owner, ticket.specHash),
      "json",
    );
    return entry?.build === BUILD ? entry.result : undefined;
  } catch (error) {
    logFailure("reading cached evidence", error, { caseId: ticket.caseId });
    return undefined;
  }
}

/** Never throws: KV refuses a second write to one key within a second. */
export async function writeCached(
  env: QueueEnv,
  ticket: Ticket,
  result: CheckEvidence,
): Promise<void> {
  if (!ticket.cacheable || !checkType(result.type).cache?.isRepeatable(result)) return;
  const entry: CachedResult = { build: BUILD, result };
  try {
    await env.KV_STATE.put(keyOf(ticket.owner, ticket.specHash), JSON.stringify(entry), {
      expirationTtl: KEPT_SECONDS,
    });
  } catch (error) {
    logFailure("caching evidence", error, { caseId: ticket.caseId });
  }
}

export async function forgetCached(env: QueueEnv, owner: string, specHash: string): Promise<void> {
  await env.KV_STATE.delete(keyOf(owner, specHash));
}

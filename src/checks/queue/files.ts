import type { CheckSpec } from "../../core/record/check.ts";
import type { CheckEvidence } from "../check-type.ts";
import type { QueueEnv } from "./addresses.ts";
import { forgetCached } from "./cache.ts";
import type { Ticket } from "./messages.ts";

type CaseAddress = Pick<Ticket, "owner" | "caseId">;

function folderOf({ owner, caseId }: CaseAddress): string {
  return `${owner}/cases/${caseId}/`;
}

function specKey(ticket: Ticket): string {
  return `${folderOf(ticket)}specs/${ticket.specHash}`;
}

function resultKey(ticket: Ticket): string {
  return `${folderOf(ticket)}results/${encodeURIComponent(ticket.checkId)}`;
}

export async function storeSpec(env: QueueEnv, ticket: Ticket, json: string): Promise<void> {
  await env.R2_ARTIFACTS.put(specKey(ticket), json);
}

/** Undefined once the case has been deleted. */
export async function loadSpec(env: QueueEnv, ticket: Ticket): Promise<CheckSpec | undefined> {
  return (await env.R2_ARTIFACTS.get(specKey(ticket)))?.json<CheckSpec>();
}

export async function storeResult(
  env: QueueEnv,
  ticket: Ticket,
  result: CheckEvidence,
): Promise<void> {
  await env.R2_ARTIFACTS.put(resultKey(ticket), JSON.stringify(result));
}

export async function loadResult(env: QueueEnv, ticket: Ticket): Promise<CheckEvidence> {
  const stored = await env.R2_ARTIFACTS.get(resultKey(ticket));
  if (!stored) throw new Error(`The result of check ${ticket.checkId} is not in R2.`);
  return stored.json<CheckEvidence>();
}

/** Deletes every file of a case or a task, and the evidence cached from its checks. */
export async function deleteFiles(env: QueueEnv, address: CaseAddress): Promise<void> {
  const prefix = folderOf(address);
  const specs = `${prefix}specs/`;
  for (;;) {
    const keys = (await env.R2_ARTIFACTS.list({ prefix })).objects.map((object) => object.key);
    if (keys.length === 0) return;
    const hashes = keys
      .filter((key) => key.startsWith(specs))
      .map((key) => key.slice(specs.length));
    await Promise.all(hashes.map((hash) => forgetCached(env, address.owner, hash)));
    await env.R2_ARTIFACTS.delete(keys);
  }
}

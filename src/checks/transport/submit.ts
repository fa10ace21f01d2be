import type { CheckSpec } from "../../core/record/check.ts";
import type { Env } from "../../env.ts";
import { orchestratorOf } from "./addresses.ts";
import type { CheckMessage } from "./messages.ts";
import { issueTicket } from "./ticket.ts";

export interface Submission {
  owner: string;
  caseId: string;
  checkId: string;
  spec: CheckSpec;
}

/**
 * Sends a check on its way; its result comes to the Jury's `receive`. A repeat runs nothing
 * twice, and sends a finished result again.
 */
export async function submitCheck(env: Env, { spec, ...address }: Submission): Promise<void> {
  const ticket = await issueTicket(env, { ...address, isTask: false, lane: address.caseId }, spec);
  await env.TASK_QUEUE.send({ type: "check", ticket } satisfies CheckMessage);
}

/** Drops a case's unfinished checks. One that is submitted again afterwards runs. */
export async function cancelChecks(env: Env, owner: string, caseId: string): Promise<void> {
  await (await orchestratorOf(env, owner)).cancel(caseId);
}

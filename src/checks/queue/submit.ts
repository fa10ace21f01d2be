import type { CheckResult, CheckSpec } from "../../core/record/check.ts";
import { orchestratorOf, type QueueEnv } from "./addresses.ts";
import { loadResult } from "./files.ts";
import type { Ticket } from "./messages.ts";
import { post } from "./post.ts";
import { issueTicket } from "./ticket.ts";

export interface Submission {
  owner: string;
  caseId: string;
  checkId: string;
  spec: CheckSpec;
}

export interface Delivery {
  result: CheckResult;
  ms: number;
}

function ticketFor(env: QueueEnv, { spec, ...address }: Submission): Promise<Ticket> {
  return issueTicket(env, { ...address, isTask: false, lane: address.caseId }, spec);
}

/** Sends a check on its way; its result comes to the Jury's `receive`. A repeat runs nothing twice. */
export async function submitCheck(env: QueueEnv, submission: Submission): Promise<void> {
  await post(env, { type: "check", ticket: await ticketFor(env, submission) });
}

/** Asks after a check without the queues, which may be what lost it. Gives its result, if it has one. */
export async function chaseCheck(
  env: QueueEnv,
  submission: Submission,
): Promise<Delivery | undefined> {
  const { owner, caseId, checkId } = submission;
  const orchestrator = await orchestratorOf(env, owner);
  const known = await orchestrator.find({ caseId, checkId });
  const ticket = known?.ticket ?? (await ticketFor(env, submission));
  const ending = known ? known.ending : await orchestrator.admit(ticket);
  return ending && { result: ending.failure ?? (await loadResult(env, ticket)), ms: ending.ms };
}

/** Drops a case's unfinished checks. One that is submitted again afterwards runs. */
export async function cancelChecks(env: QueueEnv, owner: string, caseId: string): Promise<void> {
  await (await orchestratorOf(env, owner)).cancel(caseId);
}

import { getAgentByName } from "agents";
import type { Env } from "./env.ts";
import { logFailure } from "../log.ts";
import { orchestratorOf } from "../checks/queue/addresses.ts";
import { loadResult } from "../checks/queue/files.ts";
import {
  type CheckMessage,
  type Ending,
  lostEnding,
  type Ticket,
} from "../checks/queue/messages.ts";

/** Hands each message to its agent, all at once: one slow consumer would hold up every case. */
export async function consume(batch: MessageBatch<CheckMessage>, env: Env): Promise<void> {
  const handle = batch.queue.endsWith("dead-letters") ? failDeadLetter : deliver;
  await Promise.all(
    batch.messages.map(async (message) => {
      try {
        await handle(env, message.body);
        message.ack();
      } catch (error) {
        logFailure(`consuming ${batch.queue}`, error, { caseId: message.body.ticket.caseId });
        message.retry({ delaySeconds: message.attempts - 1 });
      }
    }),
  );
}

async function deliver(env: Env, message: CheckMessage): Promise<void> {
  const { ticket } = message;
  const orchestrator = await orchestratorOf(env, ticket.owner);
  const ending =
    message.type === "check"
      ? await orchestrator.admit(ticket)
      : await orchestrator.finish(ticket, message.ending);
  if (ending) await tellJury(env, ticket, ending);
}

/** Either agent may be the one that failed, so neither waits for the other. */
async function failDeadLetter(env: Env, { ticket }: CheckMessage): Promise<void> {
  const ending = lostEnding("in the queue");
  await Promise.all([
    orchestratorOf(env, ticket.owner).then((orchestrator) => orchestrator.finish(ticket, ending)),
    tellJury(env, ticket, ending),
  ]);
}

async function tellJury(env: Env, ticket: Ticket, ending: Ending): Promise<void> {
  if (ticket.isTask) return;
  const [jury, result] = await Promise.all([
    getAgentByName(env.JURY, ticket.caseId),
    ending.failure ?? loadResult(env, ticket),
  ]);
  await jury.receive(ticket.checkId, result, ending.ms);
}

import { type JuryEnv, juryOf } from "../jury/addresses.ts";
import { logFailure } from "../log.ts";
import { orchestratorOf, type QueueEnv } from "../checks/queue/addresses.ts";
import { loadResult } from "../checks/queue/files.ts";
import {
  type CheckMessage,
  type Ending,
  lostEnding,
  type Ticket,
} from "../checks/queue/messages.ts";

/** Hands each message to its agent, all at once: one slow consumer would hold up every case. */
export async function consume(
  batch: MessageBatch<CheckMessage>,
  env: JuryEnv & QueueEnv,
): Promise<void> {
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

async function deliver(env: JuryEnv & QueueEnv, message: CheckMessage): Promise<void> {
  const { ticket } = message;
  const orchestrator = await orchestratorOf(env, ticket.owner);
  const ending =
    message.type === "check"
      ? await orchestrator.admit(ticket)
      : await orchestrator.finish(ticket, message.ending);
  if (ending) await tellJury(env, ticket, ending);
}

/** Either agent may be the one that failed, so neither waits for the other. */
async function failDeadLetter(env: JuryEnv & QueueEnv, { ticket }: CheckMessage): Promise<void> {
  const ending = lostEnding("in the queue");
  await Promise.all([
    orchestratorOf(env, ticket.owner).then((orchestrator) => orchestrator.finish(ticket, ending)),
    tellJury(env, ticket, ending),
  ]);
}

async function tellJury(env: JuryEnv & QueueEnv, ticket: Ticket, ending: Ending): Promise<void> {
  if (ticket.isTask) return;
  const [jury, result] = await Promise.all([
    juryOf(env, ticket.caseId),
    ending.failure ?? loadResult(env, ticket),
  ]);
  await jury.receive(ticket.checkId, result, ending.ms);
}

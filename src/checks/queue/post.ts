import { logFailure } from "../../log.ts";
import type { QueueEnv } from "./addresses.ts";
import type { CheckMessage } from "./messages.ts";

/**
 * Puts a message on its queue, and never throws. A refused message is as a lost one: the
 * watchdogs that make up for it call the agents directly.
 */
export async function post(env: QueueEnv, message: CheckMessage): Promise<void> {
  try {
    await (message.type === "check" ? env.TASK_QUEUE : env.RESULT_QUEUE).send(message);
  } catch (error) {
    logFailure("sending to a queue", error, { caseId: message.ticket.caseId });
  }
}

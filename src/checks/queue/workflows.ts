import {
  WorkflowEntrypoint,
  type WorkflowEvent,
  type WorkflowStep,
  type WorkflowStepConfig,
} from "cloudflare:workers";
import type { QueueEnv } from "./addresses.ts";
import { attemptCheck, exhaustedEnding } from "./attempt.ts";
import type { Ending, Ticket } from "./messages.ts";
import { post } from "./post.ts";

/** The only retries of a check. The time allows for installing a project's dependencies. */
const RUN: WorkflowStepConfig = {
  retries: { limit: 3, delay: 250, backoff: "exponential" },
  timeout: "30 minutes",
};

/** Makes one check durable. It answers by the queue and never calls the agent that started it. */
class CheckWorkflow extends WorkflowEntrypoint<QueueEnv, { ticket: Ticket }> {
  override async run(
    { payload: { ticket } }: WorkflowEvent<{ ticket: Ticket }>,
    step: WorkflowStep,
  ): Promise<Ending> {
    // A repeated report does no harm, so it needs no step of its own and waits for no checkpoint.
    const report = async (ending: Ending): Promise<Ending> => {
      await post(this.env, { type: "result", ticket, ending });
      return ending;
    };
    try {
      return await step.do("run", RUN, async () => report(await attemptCheck(this.env, ticket)));
    } catch (error) {
      return report(exhaustedEnding(error));
    }
  }
}

export class ErrorWorkflow extends CheckWorkflow {}

export class ValidationWorkflow extends CheckWorkflow {}

export class TestingWorkflow extends CheckWorkflow {}

import {
  WorkflowEntrypoint,
  type WorkflowEvent,
  type WorkflowStep,
  type WorkflowStepConfig,
} from "cloudflare:workers";
import type { Env } from "../../env.ts";
import { attemptCheck, exhaustedEnding } from "./attempt.ts";
import type { CheckMessage, Ending, Ticket } from "./messages.ts";

/** The only retries of a check. The time allows for installing a project's dependencies. */
const RUN: WorkflowStepConfig = {
  retries: { limit: 3, delay: 250, backoff: "exponential" },
  timeout: "30 minutes",
};

const REPORT: WorkflowStepConfig = { retries: { limit: 3, delay: 250 }, timeout: "30 seconds" };

/** Makes one check durable. It answers by the queue and never calls the agent that started it. */
class CheckWorkflow extends WorkflowEntrypoint<Env, { ticket: Ticket }> {
  override async run(
    { payload: { ticket } }: WorkflowEvent<{ ticket: Ticket }>,
    step: WorkflowStep,
  ): Promise<Ending> {
    let ending: Ending;
    try {
      ending = await step.do("run", RUN, () => attemptCheck(this.env, ticket));
    } catch (error) {
      ending = exhaustedEnding(error);
    }
    await step.do("report", REPORT, async () => {
      await this.env.RESULT_QUEUE.send({ type: "result", ticket, ending } satisfies CheckMessage);
    });
    return ending;
  }
}

export class ErrorWorkflow extends CheckWorkflow {}

export class ValidationWorkflow extends CheckWorkflow {}

export class TestingWorkflow extends CheckWorkflow {}

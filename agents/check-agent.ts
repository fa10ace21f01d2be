import { Agent } from "agents";
import {
  CHECK_AGENTS,
  type CheckAgentBinding,
  type CheckMessage,
  type Ending,
  lostEnding,
  type Ticket,
} from "../src/checks/transport/messages.ts";
import type { Env } from "../src/env.ts";

/** Looks after one owner's instances of one Workflow, from their start to their deletion. */
export abstract class CheckAgent extends Agent<Env> {
  protected abstract readonly binding: CheckAgentBinding;

  /** Starts a run, or sees that one already started still leads to a result. */
  async ensure(runId: string, ticket: Ticket): Promise<void> {
    if (this.getWorkflow(runId)) return this.#revive(runId, ticket);
    try {
      const { workflow } = CHECK_AGENTS[this.binding];
      await this.runWorkflow(workflow, { ticket }, { id: runId, agentBinding: this.binding });
    } catch (error) {
      // A crash can come between creating an instance and tracking it.
      if (!(await this.#instance(runId))) throw error;
      await this.#revive(runId, ticket);
    }
  }

  /** Stops a run if it is going, and deletes it: a local instance is otherwise kept for ever. */
  async release(runId: string): Promise<void> {
    await (await this.#instance(runId))?.delete();
    this.deleteWorkflow(runId);
  }

  async #revive(runId: string, ticket: Ticket): Promise<void> {
    const instance = await this.#instance(runId);
    if (!instance) {
      this.deleteWorkflow(runId);
      throw new Error(`Workflow instance ${runId} has gone.`);
    }
    const { status, output } = await instance.status();
    if (status === "complete") return this.#report(ticket, output as Ending);
    if (status === "errored" || status === "terminated") {
      return this.#report(ticket, lostEnding("in its Workflow"));
    }
    // After a crash a local instance reads as running, but does nothing until an event reaches it.
    await instance.sendEvent({ type: "wake", payload: null });
  }

  async #report(ticket: Ticket, ending: Ending): Promise<void> {
    await this.env.RESULT_QUEUE.send({ type: "result", ticket, ending } satisfies CheckMessage);
  }

  async #instance(runId: string): Promise<WorkflowInstance | undefined> {
    try {
      return await this.env[CHECK_AGENTS[this.binding].workflow].get(runId);
    } catch (error) {
      if (String(error).includes("not_found")) return undefined;
      throw error;
    }
  }
}

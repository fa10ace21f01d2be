import { Agent } from "agents";
import type { WorkflowKeeper } from "../src/checks/queue/addresses.ts";
import {
  CHECK_AGENTS,
  type CheckAgentBinding,
  type Ending,
  lostEnding,
  type Ticket,
} from "../src/checks/queue/messages.ts";
import type { Env } from "../src/server/env.ts";

/** Looks after one owner's instances of one Workflow, from their start to their deletion. */
export abstract class CheckAgent extends Agent<Env> implements WorkflowKeeper {
  protected abstract readonly binding: CheckAgentBinding;

  async ensure(runId: string, ticket: Ticket): Promise<Ending | undefined> {
    const started = this.getWorkflow(runId) && (await this.#instance(runId));
    if (started) return revive(started);
    this.deleteWorkflow(runId);
    try {
      const { workflow } = CHECK_AGENTS[this.binding];
      await this.runWorkflow(workflow, { ticket }, { id: runId, agentBinding: this.binding });
      return undefined;
    } catch (error) {
      // A crash can come between creating an instance and tracking it.
      const untracked = await this.#instance(runId);
      if (!untracked) throw error;
      return revive(untracked);
    }
  }

  async release(runId: string): Promise<void> {
    await (await this.#instance(runId))?.delete();
    this.deleteWorkflow(runId);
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

async function revive(instance: WorkflowInstance): Promise<Ending | undefined> {
  const { status, output } = await instance.status();
  if (status === "complete") return output as Ending;
  if (status === "errored" || status === "terminated") return lostEnding("in its Workflow");
  // After a crash a local instance reads as running, but does nothing until an event reaches it.
  await instance.sendEvent({ type: "wake", payload: null });
  return undefined;
}

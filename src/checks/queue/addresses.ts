import { type Agent, getAgentByName } from "agents";
import type { ProjectEnv } from "../../projects/store.ts";
import type { SandboxEnv } from "../../sandbox/for-owner.ts";
import type { CheckEntry, Figures, TaskEntry, TaskNote, Timing } from "./check-store.ts";
import type { CheckAgentBinding, Ending, Ticket } from "./messages.ts";

/** What agents/task-orchestrator.ts answers. */
export interface Orchestrator {
  /** Takes a ticket. Gives the ending of a check that needs no run. */
  admit(ticket: Ticket): Promise<Ending | undefined>;
  find(address: Pick<Ticket, "caseId" | "checkId">): CheckEntry | undefined;
  /** Gives the ending that stands, which is the first, or nothing for a cancelled check. */
  finish(ticket: Ticket, ending: Ending): Ending | undefined;
  /** Stores tasks before the API says that they are accepted. */
  accept(tasks: { ticket: Ticket; task: TaskNote }[]): Promise<void>;
  /** With a wait, holds while the task is unfinished. */
  task(taskId: string, waitSeconds: number): Promise<TaskEntry | undefined>;
  figures(sample: number): Figures;
  timings(since: number): Timing[];
  /** Closes the sockets that were let in by this pass. */
  dismiss(pass: string): void;
  /** Every unfinished check, and the newest finished ones. */
  recent(finishedCount: number): CheckEntry[];
  cancel(caseId: string): Promise<void>;
  /** Stops a deleted case's checks and deletes their files, now and again after any late write. */
  forget(caseId: string): Promise<void>;
  /** After a start, anything unfinished may have been lost. */
  wake(): Promise<void>;
}

/** What agents/check-agent.ts answers. */
export interface WorkflowKeeper {
  /** Starts a run, or sees that one already started goes on. Gives the ending of one that is over. */
  ensure(runId: string, ticket: Ticket): Promise<Ending | undefined>;
  /** Stops a run if it is going, and deletes it: a local instance is otherwise kept for ever. */
  release(runId: string): Promise<void>;
}

type CheckAgents = Record<CheckAgentBinding, DurableObjectNamespace<Agent & WorkflowKeeper>>;

export interface QueueEnv extends CheckAgents, ProjectEnv, SandboxEnv {
  TASK_ORCHESTRATOR: DurableObjectNamespace<Agent & Orchestrator>;
  ERROR_WORKFLOW: Workflow;
  VALIDATION_WORKFLOW: Workflow;
  TESTING_WORKFLOW: Workflow;
  TASK_QUEUE: Queue;
  RESULT_QUEUE: Queue;
  KV_STATE: KVNamespace;
}

export function orchestratorOf(
  env: QueueEnv,
  owner: string,
): Promise<DurableObjectStub<Agent & Orchestrator>> {
  return getAgentByName(env.TASK_ORCHESTRATOR, owner);
}

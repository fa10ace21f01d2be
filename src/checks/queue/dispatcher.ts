import { getAgentByName } from "agents";
import { logFailure } from "../../log.ts";
import type { QueueEnv } from "./addresses.ts";
import { admissible } from "./admission.ts";
import type { CheckEntry, CheckStore, WorkflowRun } from "./check-store.ts";
import { LEASE_MS, noteWork, shareOf } from "./fair-share.ts";
import { type Ending, lostEnding, type Ticket } from "./messages.ts";
import { post } from "./post.ts";

const MOST_FAILED_STARTS = 5;
/** Deleting an instance takes the disk for a while, so it lets the case's next step go first. */
const RELEASE_DELAY_MS = 100;

/** What the orchestrator does when a check moves. */
export interface DispatchHooks {
  started(entry: CheckEntry): void;
  /** A task that the queue did not bring back. */
  overdue(ticket: Ticket): Promise<unknown>;
  /** An ending that the queue did not bring. */
  found(ticket: Ticket, ending: Ending): Promise<void>;
}

/**
 * The orchestrator's outgoing half: it starts, revives and releases runs. It never throws,
 * since whatever fails stays in the store for the next sweep.
 */
export class Dispatcher {
  readonly #env: QueueEnv;
  readonly #store: CheckStore;
  readonly #hooks: DispatchHooks;
  /** Runs with a call in flight, so that a release never overtakes a start. */
  readonly #busy = new Set<string>();
  #isWaiting = false;

  constructor(env: QueueEnv, store: CheckStore, hooks: DispatchHooks) {
    this.#env = env;
    this.#store = store;
    this.#hooks = hooks;
  }

  isIdle(): boolean {
    return this.#store.unfinished().length === 0 && this.#store.leftoverRuns().length === 0;
  }

  /** Starts what there is room for, and releases the runs that are no longer needed. */
  async advance(): Promise<void> {
    const running = this.#store.inState("running");
    const ready = admissible(this.#store.inState("queued"), running);
    const admitted = ready.slice(0, this.#shareLeft(ready, running));
    await Promise.all([
      admitted.length < ready.length && this.#advanceAfterLease(),
      ...admitted.map((entry) => this.#start(entry)),
      ...this.#store.leftoverRuns().map((run) => this.#release(run)),
    ]);
  }

  /** Chases whatever has not moved for this long, and twice as long for each failed start. */
  async chase(quietMs: number): Promise<void> {
    const isStale = ({ changedAt, failedStarts }: CheckEntry): boolean =>
      Date.now() - changedAt >= quietMs * 2 ** Math.max(0, failedStarts - 1);
    const held = this.#ready(this.#store.inState("held").filter(isStale));
    const running = this.#store.inState("running").filter(isStale);
    await Promise.all([
      ...held.map(({ ticket }) => this.#hooks.overdue(ticket)),
      ...running.map((entry) => this.#ensure(entry)),
    ]);
    await this.advance();
  }

  sendFollowOns(taskId: string): Promise<void> {
    const held = this.#store.inState("held");
    return this.sendHeld(held.filter(({ task }) => task?.after.includes(taskId)));
  }

  async sendHeld(held: CheckEntry[]): Promise<void> {
    const ready = this.#ready(held);
    await Promise.all(ready.map(({ ticket }) => post(this.#env, { type: "check", ticket })));
  }

  /** An owner with one case or one batch at work is no flood, and is not held back. */
  #shareLeft(ready: CheckEntry[], running: CheckEntry[]): number {
    const owner = ready[0]?.ticket.owner;
    if (owner === undefined) return 0;
    noteWork(this.#env, owner);
    if (new Set([...ready, ...running].map(({ ticket }) => ticket.lane)).size === 1)
      return Infinity;
    const young = running.filter(({ changedAt }) => Date.now() - changedAt < LEASE_MS);
    return Math.max(0, shareOf(this.#env, owner) - young.length);
  }

  async #advanceAfterLease(): Promise<void> {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    await scheduler.wait(LEASE_MS);
    this.#isWaiting = false;
    void this.advance();
  }

  /** Those of the tasks that wait for no other. */
  #ready(held: CheckEntry[]): CheckEntry[] {
    const isFinished = (taskId: string): boolean =>
      (this.#store.findTask(taskId)?.state ?? "finished") === "finished";
    return held.filter(({ task }) => task?.after.every(isFinished));
  }

  async #start(queued: CheckEntry): Promise<void> {
    const runId = `run_${crypto.randomUUID()}`;
    const entry = this.#store.save({ ...queued, state: "running", runId });
    this.#store.addRun({ id: runId, owner: entry.ticket.owner, agent: entry.ticket.agent });
    this.#hooks.started(entry);
    await this.#ensure(entry);
  }

  async #ensure({ runId, ticket }: CheckEntry): Promise<void> {
    if (!runId || this.#busy.has(runId)) return;
    this.#busy.add(runId);
    let ending: Ending | undefined;
    try {
      const agent = await getAgentByName(this.#env[ticket.agent], ticket.owner);
      ending = await agent.ensure(runId, ticket);
    } catch (error) {
      logFailure("starting a check", error, { caseId: ticket.caseId, checkId: ticket.checkId });
      ending = this.#countFailedStart(ticket);
    } finally {
      this.#busy.delete(runId);
    }
    if (ending) await this.#hooks.found(ticket, ending);
  }

  #countFailedStart(ticket: Ticket): Ending | undefined {
    const entry = this.#store.find(ticket);
    if (entry?.state !== "running") return undefined;
    const { failedStarts } = this.#store.save({ ...entry, failedStarts: entry.failedStarts + 1 });
    if (failedStarts < MOST_FAILED_STARTS) return undefined;
    return lostEnding("before its Workflow could start");
  }

  async #release({ id, owner, agent }: WorkflowRun): Promise<void> {
    if (this.#busy.has(id)) return;
    this.#busy.add(id);
    try {
      await scheduler.wait(RELEASE_DELAY_MS);
      await (await getAgentByName(this.#env[agent], owner)).release(id);
      this.#store.removeRun(id);
    } catch (error) {
      logFailure("deleting a Workflow instance", error, { runId: id });
    } finally {
      this.#busy.delete(id);
    }
  }
}

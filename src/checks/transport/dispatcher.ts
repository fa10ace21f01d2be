import type { Env } from "../../env.ts";
import { logFailure } from "../../log.ts";
import { checkAgentOf } from "./addresses.ts";
import { admissible } from "./admission.ts";
import type { Entry, Ledger, Run } from "./ledger.ts";
import { type CheckMessage, lostEnding, type Ticket } from "./messages.ts";

const MOST_FAILED_STARTS = 5;

/**
 * The orchestrator's outgoing half: it starts, revives and releases runs. It never throws,
 * since whatever fails stays in the ledger for the next sweep.
 */
export class Dispatcher {
  readonly #env: Env;
  readonly #ledger: Ledger;
  readonly #onStart: (entry: Entry) => void;
  /** Runs with a call in flight, so that a release never overtakes a start. */
  readonly #busy = new Set<string>();

  constructor(env: Env, ledger: Ledger, onStart: (entry: Entry) => void) {
    this.#env = env;
    this.#ledger = ledger;
    this.#onStart = onStart;
  }

  isIdle(): boolean {
    return this.#ledger.unfinished().length === 0 && this.#ledger.leftoverRuns().length === 0;
  }

  /** Starts what there is room for, and releases the runs that are no longer needed. */
  async advance(): Promise<void> {
    const admitted = admissible(this.#ledger.inState("queued"), this.#ledger.inState("running"));
    await Promise.all([
      ...admitted.map((entry) => this.#start(entry)),
      ...this.#ledger.leftoverRuns().map((run) => this.#release(run)),
    ]);
  }

  /** Sends again whatever has not moved since `time`. A repeat runs nothing twice. */
  async sendAgain(time: number): Promise<void> {
    const stale = (entry: Entry): boolean => entry.changedAt <= time;
    const running = this.#ledger.inState("running").filter(stale);
    await Promise.all([
      this.sendHeld(this.#ledger.inState("held").filter(stale)),
      ...running.map((entry) => this.#ensure(entry)),
    ]);
    await this.advance();
  }

  sendFollowOns(taskId: string): Promise<void> {
    const held = this.#ledger.inState("held");
    return this.sendHeld(held.filter(({ task }) => task?.after.includes(taskId)));
  }

  /** Queues those of the tasks that wait for no other. */
  async sendHeld(held: Entry[]): Promise<void> {
    const isFinished = (taskId: string): boolean =>
      (this.#ledger.findTask(taskId)?.state ?? "finished") === "finished";
    const ready = held.filter(({ task }) => task?.after.every(isFinished));
    await Promise.all(
      ready.map(({ ticket }) => this.#send(this.#env.TASK_QUEUE, { type: "check", ticket })),
    );
  }

  async #start(queued: Entry): Promise<void> {
    const runId = `run_${crypto.randomUUID()}`;
    const entry = this.#ledger.save({ ...queued, state: "running", runId });
    this.#ledger.addRun({ id: runId, owner: entry.ticket.owner, agent: entry.ticket.agent });
    this.#onStart(entry);
    await this.#ensure(entry);
  }

  async #ensure({ runId, ticket }: Entry): Promise<void> {
    if (!runId || this.#busy.has(runId)) return;
    this.#busy.add(runId);
    try {
      await (await checkAgentOf(this.#env, ticket.owner, ticket.agent)).ensure(runId, ticket);
    } catch (error) {
      logFailure("starting a check", error, { caseId: ticket.caseId, checkId: ticket.checkId });
      await this.#countFailedStart(ticket);
    } finally {
      this.#busy.delete(runId);
    }
  }

  async #countFailedStart(ticket: Ticket): Promise<void> {
    const entry = this.#ledger.find(ticket);
    if (entry?.state !== "running") return;
    const { failedStarts } = this.#ledger.save({ ...entry, failedStarts: entry.failedStarts + 1 });
    if (failedStarts < MOST_FAILED_STARTS) return;
    const ending = lostEnding("before its Workflow could start");
    await this.#send(this.#env.RESULT_QUEUE, { type: "result", ticket, ending });
  }

  async #release({ id, owner, agent }: Run): Promise<void> {
    if (this.#busy.has(id)) return;
    this.#busy.add(id);
    try {
      await (await checkAgentOf(this.#env, owner, agent)).release(id);
      this.#ledger.removeRun(id);
    } catch (error) {
      logFailure("deleting a Workflow instance", error, { runId: id });
    } finally {
      this.#busy.delete(id);
    }
  }

  async #send(queue: Queue, message: CheckMessage): Promise<void> {
    try {
      await queue.send(message);
    } catch (error) {
      logFailure("sending to a queue", error, { caseId: message.ticket.caseId });
    }
  }
}

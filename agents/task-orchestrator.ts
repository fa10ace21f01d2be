import { Agent, type Connection, type ConnectionContext, type Schedule } from "agents";
import type { Orchestrator } from "../src/checks/queue/addresses.ts";
import { readCached } from "../src/checks/queue/cache.ts";
import { Dispatcher } from "../src/checks/queue/dispatcher.ts";
import { deleteFiles, storeResult } from "../src/checks/queue/files.ts";
import {
  type CheckEntry,
  type Figures,
  CheckStore,
  statusOf,
  type TaskEntry,
  type TaskNote,
  type Timing,
} from "../src/checks/queue/check-store.ts";
import type { Ending, Ticket } from "../src/checks/queue/messages.ts";
import { post } from "../src/checks/queue/post.ts";
import type { TaskMessage } from "../src/core/api/tasks.ts";
import type { Env } from "../src/server/env.ts";
import { stopRuns } from "../src/sandbox/for-owner.ts";
import { ACCESS_ENDED } from "../src/jury/viewers.ts";

const SWEEP_SECONDS = 5;
const LATE_WRITE_SECONDS = 30;
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
const PRUNED_AT_ONCE = 200;
const MOST_TIMINGS = 20_000;
const EVERY_TASK = "every-task";

/** One an owner. Admits checks, drops duplicates, uses the cache, and sends lost work again. */
export class TaskOrchestrator extends Agent<Env> implements Orchestrator {
  readonly #store = new CheckStore(this.ctx.storage.sql);
  readonly #dispatcher = new Dispatcher(this.env, this.#store, {
    started: (entry) => this.#announce(entry),
    overdue: (ticket) => this.admit(ticket),
    found: (ticket, ending) => this.#report(ticket, this.finish(ticket, ending)),
  });
  readonly #endings = new EventTarget();
  #watching = false;

  override onStart(): void {
    if (!this.#dispatcher.isIdle()) this.ctx.waitUntil(this.wake());
  }

  async admit(ticket: Ticket): Promise<Ending | undefined> {
    const cached = await readCached(this.env, ticket);
    const known = this.#store.find(ticket);
    if (known && known.state !== "held") return known.ending;

    const entry = { failedStarts: 0, createdAt: Date.now(), ...known, ticket };
    if (cached) {
      await storeResult(this.env, ticket, cached);
      this.#end({ ...entry, cached: true }, { ms: 0 });
      return { ms: 0 };
    }
    this.#store.save({ ...entry, state: "queued" });
    this.#advance();
    return undefined;
  }

  find(address: Pick<Ticket, "caseId" | "checkId">): CheckEntry | undefined {
    return this.#store.find(address);
  }

  finish(ticket: Ticket, ending: Ending): Ending | undefined {
    const entry = this.#store.find(ticket);
    if (!entry || entry.ending) return entry?.ending;
    this.#end(entry, ending);
    return ending;
  }

  async accept(tasks: { ticket: Ticket; task: TaskNote }[]): Promise<void> {
    const held = tasks.map((task) =>
      this.#store.save({ ...task, state: "held", failedStarts: 0, createdAt: Date.now() }),
    );
    for (const entry of held) this.#announce(entry);
    await this.#watch();
    await this.#dispatcher.sendHeld(held);
  }

  async task(taskId: string, waitSeconds: number): Promise<TaskEntry | undefined> {
    const entry = this.#store.findTask(taskId);
    if (!entry || entry.ending || waitSeconds === 0) return entry;
    await this.#finished(taskId, waitSeconds);
    return this.#store.findTask(taskId);
  }

  figures(sample: number): Figures {
    return this.#store.figures(sample);
  }

  timings(since: number): Timing[] {
    return this.#store.timings(since, MOST_TIMINGS);
  }

  dismiss(pass: string): void {
    for (const connection of this.getConnections(`pass:${pass}`)) connection.close(ACCESS_ENDED);
  }

  recent(finishedCount: number): CheckEntry[] {
    return [...this.#store.unfinished(), ...this.#store.lastFinished(finishedCount)];
  }

  async cancel(caseId: string): Promise<void> {
    this.#store.removeUnfinished(caseId);
    this.ctx.waitUntil(this.#watch());
    // The Workflows go first, or they would try a stopped command again.
    await this.#dispatcher.advance();
    await stopRuns(this.env, this.name, caseId);
  }

  async forget(caseId: string): Promise<void> {
    await this.schedule(LATE_WRITE_SECONDS, "deleteChecks", caseId);
    await this.deleteChecks(caseId);
  }

  async deleteChecks(caseId: string): Promise<void> {
    this.#store.removeCase(caseId);
    await this.cancel(caseId);
    await deleteFiles(this.env, { owner: this.name, caseId });
  }

  async wake(): Promise<void> {
    await this.#dispatcher.chase(0);
    if (!this.#dispatcher.isIdle()) await this.#watch();
    await this.#prune();
  }

  /** The watchdog, scheduled while there is unfinished work. */
  async sweep(_payload: unknown, schedule: Schedule): Promise<void> {
    await this.#dispatcher.chase(SWEEP_SECONDS * 1000);
    if (!this.#dispatcher.isIdle()) return;
    await this.#prune();
    await this.cancelSchedule(schedule.id);
    this.#watching = false;
    if (!this.#dispatcher.isIdle()) await this.#watch();
  }

  override getConnectionTags(_connection: Connection, { request }: ConnectionContext): string[] {
    const query = new URL(request.url).searchParams;
    return [query.get("task") ?? EVERY_TASK, `pass:${query.get("share")}`];
  }

  override onConnect(connection: Connection, { request }: ConnectionContext): void {
    const taskId = new URL(request.url).searchParams.get("task");
    const entries = taskId ? [this.#store.findTask(taskId)] : this.#store.unfinished();
    for (const entry of entries) {
      if (entry?.task) connection.send(taskMessage(entry));
    }
  }

  override shouldSendProtocolMessages(): boolean {
    return false;
  }

  override validateStateChange(): void {
    throw new Error("The orchestrator has no state for a client to write.");
  }

  #end(entry: Omit<CheckEntry, "state" | "changedAt">, ending: Ending): void {
    this.#announce(this.#store.save({ ...entry, state: "finished", ending }));
    if (entry.task) this.ctx.waitUntil(this.#dispatcher.sendFollowOns(entry.ticket.caseId));
    this.#advance();
  }

  #advance(): void {
    this.ctx.waitUntil(this.#dispatcher.advance());
    this.ctx.waitUntil(this.#watch());
  }

  async #watch(): Promise<void> {
    if (this.#watching) return;
    this.#watching = true;
    try {
      await this.scheduleEvery(SWEEP_SECONDS, "sweep");
    } catch (error) {
      this.#watching = false;
      throw error;
    }
  }

  async #report(ticket: Ticket, ending: Ending | undefined): Promise<void> {
    if (ending && !ticket.isTask) await post(this.env, { type: "result", ticket, ending });
  }

  #announce(entry: CheckEntry): void {
    if (!entry.task) return;
    const taskId = entry.ticket.caseId;
    const message = taskMessage(entry);
    for (const tag of [EVERY_TASK, taskId]) {
      for (const connection of this.getConnections(tag)) connection.send(message);
    }
    if (entry.ending) this.#endings.dispatchEvent(new Event(taskId));
  }

  #finished(taskId: string, seconds: number): Promise<void> {
    return new Promise((resolve) => {
      const stop = (): void => {
        clearTimeout(timer);
        this.#endings.removeEventListener(taskId, stop);
        resolve();
      };
      const timer = setTimeout(stop, seconds * 1000);
      this.#endings.addEventListener(taskId, stop);
    });
  }

  /** A case's files last as long as the case; a task's go with its entry. */
  async #prune(): Promise<void> {
    for (const { ticket } of this.#store.finishedBefore(Date.now() - KEPT_MS, PRUNED_AT_ONCE)) {
      if (ticket.isTask) await deleteFiles(this.env, ticket);
      this.#store.remove(ticket);
    }
  }
}

function taskMessage(entry: CheckEntry): string {
  const taskId = entry.ticket.caseId;
  return JSON.stringify({ type: "task", taskId, status: statusOf(entry) } satisfies TaskMessage);
}

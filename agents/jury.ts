import { Agent, type Connection, type ConnectionContext, type WSMessage } from "agents";
import type { Arrival, JuryAgent, NewIds } from "../src/jury/addresses.ts";
import { readArrival } from "../src/server/archive/arrival.ts";
import { storedFilesOf } from "../src/server/archive/format.ts";
import { cancelChecks, chaseCheck, submitCheck } from "../src/checks/queue/submit.ts";
import type { Action, Answer, CaseRequest, CaseView } from "../src/core/api/cases.ts";
import type { JurySummary } from "../src/core/api/socket.ts";
import type { CaseState } from "../src/core/case/state.ts";
import { isAgent } from "../src/core/case/agent-seats.ts";
import { specOf } from "../src/core/case/check-spec.ts";
import { eventsFromAnswer } from "../src/core/events/from-answer.ts";
import { eventsFromAction } from "../src/core/events/from-user.ts";
import type { ModelReading } from "../src/core/read/message/model-reading.ts";
import { pathsNamed } from "../src/core/read/replies/proposal.ts";
import type { CheckResult } from "../src/core/record/check.ts";
import type { Turn } from "../src/core/record/debate.ts";
import type { CaseEvent, Fact, Opening } from "../src/core/record/event.ts";
import { type Refusable, Refusal, refusable } from "../src/core/refusal.ts";
import { withSecrets } from "../src/core/secrets/for-checks.ts";
import { withNewSecrets } from "../src/core/secrets/later.ts";
import type { MaskedRecord } from "../src/core/secrets/masked-record.ts";
import { unmask } from "../src/core/secrets/unmask.ts";
import { type CaseScores, scoresOf } from "../src/core/verdict/scores.ts";
import type { Env } from "../src/server/env.ts";
import { CaseRunner, type CaseHooks, type TurnEnding } from "../src/jury/case-runner.ts";
import { Viewers, type ViewerConnection } from "../src/jury/viewers.ts";
import { askJuror, openPaths, spawnedJurors, stopTurn } from "../src/jury/jurors.ts";
import { resumption } from "../src/jury/opening.ts";
import { readRemark } from "../src/jury/reading.ts";
import { RecordStore } from "../src/jury/record-store.ts";
import { recordChunks, streamOf } from "../src/jury/record-stream.ts";
import { restoreBlanked } from "../src/jury/restore-blanked.ts";
import { noteOf, viewOf } from "../src/jury/summaries.ts";
import { STOPPED } from "../src/jury/turn-stream.ts";
import { logFailure } from "../src/log.ts";
import { dismissAgents } from "../src/models/agent.ts";
import { modelsReady } from "../src/models/readiness.ts";
import { warmSandbox } from "../src/sandbox/for-owner.ts";
import { readerFor } from "../src/server/models/reader.ts";
import { noteCase } from "../src/server/storage/history.ts";
import { rosterFor } from "../src/server/storage/settings.ts";

const WATCHDOG_SECONDS = 5;
const MODEL_POLL_MS = 500;

/** One case: it alone writes the record, and it serves those who watch. */
export class Jury extends Agent<Env, JurySummary> implements JuryAgent {
  static override options = { sendIdentityOnConnect: true };
  override initialState: JurySummary = { status: "open", lastSeq: 0, waitingForModel: false };

  readonly #store = new RecordStore(this.ctx.storage);
  readonly #viewers = new Viewers(() => this.getConnections());
  readonly #waiting = new Set<() => void>();
  #runner: CaseRunner | undefined;

  override async onStart(): Promise<void> {
    const stored = this.#store.read();
    const { owner } = this.#store;
    if (owner === undefined || stored.length === 0) return;
    const events = await restoreBlanked(this.env, owner, stored);
    if (events !== stored) this.#store.replace(events);
    this.#runner = new CaseRunner(this.#hooks(owner), events);
    if (this.#runner.state.status === "open") this.#background(this.wake());
  }

  open(owner: string, opening: Opening, request: CaseRequest): CaseView {
    this.#store.begin(owner);
    this.#store.keepRequest(request);
    this.#background(warmSandbox(this.env, owner));
    this.#runner ??= CaseRunner.open(this.#hooks(owner), opening);
    return viewOf(this.#runner.state);
  }

  request(): Promise<Refusable<CaseRequest>> {
    return refusable(() => this.#store.readRequest());
  }

  restore(
    owner: string,
    file: ReadableStream<Uint8Array>,
    newIds: NewIds,
  ): Promise<Refusable<Arrival>> {
    return refusable(async () => {
      const { title, thread, events: archived } = await readArrival(file, newIds);
      const events = await restoreBlanked(this.env, owner, archived);
      if ((this.#store.owner ?? owner) !== owner) throw new Error("This case is another owner's.");
      if (!this.#runner) {
        this.#store.begin(owner);
        this.#store.append(events);
        this.#runner = new CaseRunner(this.#hooks(owner), events);
        const { status, lastSeq } = this.#runner.state;
        this.setState({ status, lastSeq, waitingForModel: false });
      }
      const { state } = this.#runner.masked;
      const { message } = state.opening;
      const changedAt = archived.at(-1)?.at ?? state.openedAt;
      return {
        title,
        thread,
        note: noteOf(state),
        changedAt,
        message,
        projectId: this.storedFiles(),
      };
    });
  }

  scores(): CaseScores {
    const { state, events } = this.#requireRunner();
    return scoresOf(state, events);
  }

  storedFiles(): string | undefined {
    return storedFilesOf(this.#requireRunner().state.opening);
  }

  measuredRecord(): { size: number; stream: ReadableStream<Uint8Array> } {
    const events = [...this.#requireRunner().events];
    const size = recordChunks(events).reduce((sum, chunk) => sum + chunk.length, 0);
    return { size, stream: streamOf(recordChunks(events)) };
  }

  ownerOf(): string | null {
    return this.#store.owner ?? null;
  }

  async view(waitSeconds = 0): Promise<CaseView> {
    const { state } = this.#requireRunner();
    await this.#until(waitSeconds, () => state.status !== "open");
    return viewOf(state);
  }

  async eventStream(after: number, waitSeconds: number): Promise<ReadableStream<Uint8Array>> {
    const { state, masked } = this.#requireRunner();
    await this.#until(waitSeconds, () => state.lastSeq > after || state.status !== "open");
    return streamOf(recordChunks(masked.events.slice(after)));
  }

  realStream(): ReadableStream<Uint8Array> {
    return streamOf(recordChunks([...this.#requireRunner().events]));
  }

  mask(text: string): string {
    return this.#requireRunner().masked.masker.text(text);
  }

  answer(answer: Answer): Promise<Refusable<CaseView>> {
    return refusable(async () => {
      const { state } = this.#requireRunner();
      const real = unmask(answer, state.secrets);
      const facts = eventsFromAnswer(state, real);
      // Only words that name no choice and no value need a model to read them.
      const [remark] = facts.flatMap((fact) =>
        fact.type === "user.spoke" && !fact.readAs ? fact.text : [],
      );
      const reading = remark === undefined ? undefined : await this.#read(remark);
      return this.#enter(withNewSecrets(state, answer, eventsFromAnswer(state, real, reading)));
    });
  }

  act(action: Action): Promise<Refusable<CaseView>> {
    return refusable(async () => {
      const { state } = this.#requireRunner();
      // It changes only what is shown, so it suits a closed case too and resumes none.
      if (action.type === "unmask") return this.#enter(eventsFromAction(state, action));
      const owner = this.ownerOf() ?? "";
      const resumed = resumption(state, await rosterFor(this.env, owner));
      const opened =
        action.type === "propose" &&
        (await openPaths(this.env, owner, state, pathsNamed(action.code)));
      const real = unmask(action, state.secrets);
      refuseClosed(state);
      const reading = real.type === "speak" ? await this.#read(real.text) : undefined;
      // The verdict may have come while the remark was being read.
      refuseClosed(state);
      this.#store.refuseIfFull();
      if (opened) this.#enter([{ type: "files.opened", ...opened }]);
      return this.#enter([
        ...withNewSecrets(state, action, eventsFromAction(state, real, reading)),
        ...(state.status === "open" ? [] : [resumed]),
      ]);
    });
  }

  cancel(): Promise<Refusable<CaseView>> {
    return refusable(async () => {
      const { state } = this.#requireRunner();
      refuseClosed(state);
      const view = this.#enter(state.status === "cancelled" ? [] : [{ type: "case.cancelled" }]);
      const jurors = await spawnedJurors(this.env, state);
      await Promise.all([
        cancelChecks(this.env, this.ownerOf() ?? "", state.opening.id),
        ...jurors.map(async (juror) => juror.stop()),
      ]);
      return view;
    });
  }

  resume(): Promise<Refusable<CaseView>> {
    return refusable(async () => {
      const { state } = this.#requireRunner();
      const resumed = resumption(state, await rosterFor(this.env, this.ownerOf() ?? ""));
      refuseClosed(state);
      if (state.status === "waiting" && state.verdict?.question) {
        throw new Refusal(
          "needs_answer",
          "This case is waiting on a question. Answer it to go on.",
          409,
        );
      }
      return this.#enter(state.status === "open" ? [] : [resumed]);
    });
  }

  receive(checkId: string, result: CheckResult, ms: number): void {
    this.#runner?.receive(checkId, result, ms);
  }

  async wake(): Promise<void> {
    this.#runner?.chase();
    // A crash can come between a verdict and its line in the history.
    await (this.#runner?.state.status === "open" ? this.#keepWatch() : this.#note());
  }

  dismissViewers(shareId: string): void {
    this.#viewers.dismiss(shareId);
  }

  async erase(): Promise<void> {
    const runner = this.#runner;
    if (runner) {
      await this.cancel();
      await Promise.all(
        (await spawnedJurors(this.env, runner.state)).map(async (juror) => juror.erase()),
      );
    }
    this.#viewers.dismiss();
    this.#store.erase();
    this.#runner = undefined;
  }

  override onConnect(connection: Connection, { request }: ConnectionContext): void {
    this.#viewers.admit(connection, request, this.#runner?.state.opening.parentId !== undefined);
  }

  override onMessage(connection: ViewerConnection, message: WSMessage): void {
    this.#viewers.follow(connection, message, this.#runner?.masked.events ?? []);
  }

  override validateStateChange(_next: JurySummary, source: Connection | "server"): void {
    if (source !== "server") throw new Error("Only the Jury writes its state.");
  }

  async #read(remark: string): Promise<ModelReading | undefined> {
    const owner = this.ownerOf() ?? "";
    const reader = readerFor(this.env, owner, await rosterFor(this.env, owner));
    return readRemark(this.#requireRunner().state, remark, reader);
  }

  #hooks(owner: string): CaseHooks {
    return {
      salt: this.#store.salt,
      publish: (events, state, masked) => this.#publish(owner, events, state, masked),
      takeTurn: (turn, masked, real) => this.#takeTurn(owner, turn, masked, real),
      submitCheck: async (check, state, isRepeat) => {
        const spec = withSecrets(specOf(state, check), state, check);
        const submission = { owner, caseId: state.opening.id, checkId: check.id, spec };
        if (!isRepeat) return submitCheck(this.env, submission);
        const delivery = await chaseCheck(this.env, submission);
        if (delivery) this.receive(check.id, delivery.result, delivery.ms);
      },
      dropTurn: (turn, state) => this.#background(stopTurn(this.env, state, turn)),
      pause: (ms) => scheduler.wait(ms),
    };
  }

  #publish(owner: string, events: CaseEvent[], state: CaseState, masked: MaskedRecord): void {
    try {
      this.#store.append(events);
    } catch (error) {
      // The runner is ahead of the stored record now, so the object starts again from storage.
      logFailure("storing a record", error, { caseId: this.name });
      this.ctx.abort("A case's record could not be stored.");
    }
    this.#viewers.announce(masked.events.slice(-events.length), masked.events);
    const given = events.some(({ type }) => type === "verdict.given");
    const moved = given || this.state.lastSeq === 0 || this.state.status !== state.status;
    const waitingForModel = this.state.waitingForModel && state.status === "open";
    this.setState({ status: state.status, lastSeq: state.lastSeq, waitingForModel });
    for (const look of this.#waiting) look();
    if (!moved) return;
    if (state.status === "open") this.#background(this.#keepWatch());
    else if (state.seats.some(({ model }) => isAgent(model))) {
      this.#background(dismissAgents(this.env, state.opening.id));
    }
    this.#background(noteCase(this.env, owner, noteOf(masked.state)).then(() => this.#keepWatch()));
  }

  async #note(): Promise<void> {
    const { owner } = this.#store;
    if (this.#runner && owner) await noteCase(this.env, owner, noteOf(this.#runner.masked.state));
    await this.#keepWatch();
  }

  async #takeTurn(
    owner: string,
    turn: Turn,
    masked: CaseState,
    state: CaseState,
  ): Promise<TurnEnding> {
    const seat = state.seats.find(({ id }) => id === turn.seat);
    if (!seat) throw new Error(`Nobody sits in ${turn.seat}.`);
    const isDue = (): boolean => state.turns.get(turn.id)?.progress === "pending";
    while (isDue() && !(await modelsReady(this.env, [seat.model]))) {
      if (!this.state.waitingForModel) this.setState({ ...this.state, waitingForModel: true });
      await scheduler.wait(MODEL_POLL_MS);
    }
    if (this.state.waitingForModel) this.setState({ ...this.state, waitingForModel: false });
    if (!isDue()) return { fault: STOPPED, ms: 0 };
    return askJuror(this.env, { owner, state, masked, seat, turn }, (delta) => {
      if (isDue()) this.#viewers.relay(delta);
    });
  }

  /** The watchdog runs while the case is open, and until the history has heard that it is not. */
  async #keepWatch(): Promise<void> {
    if (this.state.status === "open" && this.state.lastSeq > 0) {
      await this.scheduleEvery(WATCHDOG_SECONDS, "wake");
      return;
    }
    await Promise.all(this.getSchedules().map(({ id }) => this.cancelSchedule(id)));
  }

  #enter(facts: Fact[]): CaseView {
    const runner = this.#requireRunner();
    runner.enter(facts);
    return viewOf(runner.state);
  }

  #requireRunner(): CaseRunner {
    if (this.#runner) return this.#runner;
    throw new Refusal("not_found", "There is no such case. It may have been deleted.", 404);
  }

  async #until(seconds: number, isReady: () => boolean): Promise<void> {
    if (seconds <= 0 || isReady()) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const look = (): void => (isReady() ? resolve() : undefined);
    const timer = setTimeout(resolve, seconds * 1000);
    this.#waiting.add(look);
    await promise;
    this.#waiting.delete(look);
    clearTimeout(timer);
  }

  #background(work: Promise<unknown>): void {
    this.ctx.waitUntil(
      work.catch((error: unknown) =>
        logFailure("a Jury's side work", error, { caseId: this.name }),
      ),
    );
  }
}

function refuseClosed({ status }: CaseState): void {
  if (status !== "closed") return;
  throw new Refusal(
    "case_closed",
    "This case is closed. File a follow-up to go on from its verdict.",
    409,
  );
}

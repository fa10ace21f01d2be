import { type CaseState } from "../core/case/state.ts";
import { applyEvent, foldEvents } from "../core/case/fold.ts";
import { eventsFromCheck } from "../core/events/from-check.ts";
import { abstention, finishOf } from "../core/events/from-reply.ts";
import { nextFacts } from "../core/next-facts.ts";
import { eventsFromOpening } from "../core/events/from-opening.ts";
import { isPending } from "../core/case/work.ts";
import type { Check, CheckResult } from "../core/record/check.ts";
import type { Turn } from "../core/record/debate.ts";
import type { CaseEvent, Fact, Opening } from "../core/record/event.ts";
import type { Fault } from "../core/record/fault.ts";
import { eventsFromMaskedReply } from "../core/secrets/masked-reply.ts";
import { maskData } from "../core/secrets/mask-data.ts";
import { MaskedRecord } from "../core/secrets/masked-record.ts";
import type { Heard } from "../core/turns/turn-type.ts";
import { internalMistrial } from "../core/verdict/mistrial.ts";
import { causeOf, logFailure } from "../log.ts";

type Opened = Omit<Extract<Fact, { type: "files.opened" }>, "type">;
export type TurnEnding = { reply: Heard; opened?: Opened } | { fault: Fault; ms: number };

/** The world outside the procedure. */
export interface CaseHooks {
  /** Random and lasting. It keeps the digests in a masked record from confirming a guess. */
  salt?: string;
  /** Stores the events, all or none, and tells those who are watching. */
  publish(events: CaseEvent[], state: CaseState, masked: MaskedRecord): void;
  /** A prompt is made from `masked` alone. */
  takeTurn(turn: Turn, masked: CaseState, real: CaseState): Promise<TurnEnding>;
  /** The result comes back through `CaseRunner.receive`. A repeat runs nothing twice. */
  submitCheck(check: Check, state: CaseState, isRepeat: boolean): Promise<void>;
  /** Ends a reply that nothing waits for any more. */
  dropTurn?(turn: Turn, state: CaseState): void;
  /** Waits before another try. Without it, the next try comes at once. */
  pause?(ms: number): Promise<void>;
}

/** The waits between tries of an order that could not be handed over, as when an agent restarts. */
const PAUSES_MS = [250, 1000, 4000, 16_000];

const JUROR_LOST: Fault = {
  code: "juror_lost",
  message: "A juror could not be reached.",
  remedy: "Resume the case. If it happens again, the server's log has the cause.",
};

const CHECK_LOST: Fault = {
  ...JUROR_LOST,
  code: "check_lost",
  message: "A check could not be stored or sent to the sandbox.",
};

/** Keeps one case's record, and carries out what the procedure orders. */
export class CaseRunner {
  readonly events: CaseEvent[];
  readonly state: CaseState;
  readonly masked: MaskedRecord;
  readonly #hooks: CaseHooks;
  readonly #underWay = new Set<string>();
  /** Checks that have been handed over, and whose results are awaited. */
  readonly #out = new Map<string, Check>();
  #published: number;

  /** Takes up a record where it left off. Nothing moves until `enter`. */
  constructor(hooks: CaseHooks, events: CaseEvent[], published = events.length) {
    this.#hooks = hooks;
    this.events = events;
    this.state = foldEvents(events);
    this.masked = new MaskedRecord(this, hooks.salt ?? "");
    this.#published = published;
  }

  static open(hooks: CaseHooks, opening: Opening): CaseRunner {
    const runner = new CaseRunner(
      hooks,
      [{ type: "case.opened", opening, seq: 1, at: Date.now() }],
      0,
    );
    runner.enter(eventsFromOpening(runner.state));
    return runner;
  }

  /** Records the facts and all that follows from them, then starts whatever work is due. */
  enter(facts: Fact[]): void {
    this.#append(facts);
    try {
      for (let next = nextFacts(this.state); next.length > 0; next = nextFacts(this.state)) {
        this.#append(next);
      }
    } catch (error) {
      this.#log("following the procedure", error);
      this.#append([{ type: "verdict.given", verdict: internalMistrial() }]);
    }
    const fresh = this.events.slice(this.#published);
    if (fresh.length > 0) this.#hooks.publish(fresh, this.state, this.masked);
    this.#published = this.events.length;
    for (const event of fresh) {
      const turn = event.type === "turn.dropped" && this.state.turns.get(event.turnId);
      if (turn) this.#hooks.dropTurn?.(turn, this.state);
    }
    this.#dispatch();
  }

  /** Ignores a result that is repeated, or that comes after a cancellation. */
  receive(checkId: string, result: CheckResult, ms: number): void {
    if (!this.#isDue(checkId)) return;
    this.#out.delete(checkId);
    this.enter(eventsFromCheck(this.state, checkId, result, ms));
  }

  /** A queue can lose a message, so every check still out is submitted again. */
  chase(): void {
    for (const check of this.#out.values()) this.#start(check.id, () => this.#submit(check, true));
    this.enter([]);
  }

  #append(facts: Fact[]): void {
    for (const fact of facts) {
      const event = { seq: this.events.length + 1, at: Date.now(), ...fact };
      applyEvent(this.state, event);
      this.events.push(event);
    }
  }

  #dispatch(): void {
    if (this.state.status !== "open") return;
    for (const turn of this.state.turns.values().filter(isPending)) {
      this.#start(turn.id, () => this.#takeTurn(turn));
    }
    for (const check of this.state.checks.values().filter(isPending)) {
      if (!this.#out.has(check.id)) this.#start(check.id, () => this.#submit(check, false));
    }
  }

  #start(id: string, work: () => Promise<void>): void {
    if (this.#underWay.has(id)) return;
    this.#underWay.add(id);
    work()
      .catch((error: unknown) => this.#log(`carrying out ${id}`, error))
      .finally(() => this.#underWay.delete(id));
  }

  async #submit(check: Check, isRepeat: boolean): Promise<void> {
    this.#out.set(check.id, check);
    const sent = await this.#withRetries(check.id, async () => {
      await this.#hooks.submitCheck(check, this.state, isRepeat);
      return true;
    });
    if (!sent) this.receive(check.id, { type: "fault", fault: CHECK_LOST }, 0);
  }

  async #takeTurn(turn: Turn): Promise<void> {
    const heard = await this.#withRetries(turn.id, () =>
      this.#hooks.takeTurn(this.#maskedTurn(turn), this.masked.state, this.state),
    );
    const ending = heard ?? { fault: JUROR_LOST, ms: 0 };
    if (!this.#isDue(turn.id)) return;
    if ("fault" in ending) {
      const failed: Fact = { type: "turn.failed", turnId: turn.id, ...ending };
      return this.enter([failed, ...abstention(turn, ending.fault.message)]);
    }
    if (ending.opened) this.#append([{ type: "files.opened", ...ending.opened }]);
    this.enter(this.#read(turn, ending.reply));
  }

  /** A poll's options quote what the code returned. */
  #maskedTurn(turn: Turn): Turn {
    return this.masked.masker.isEmpty ? turn : maskData(turn, this.masked.masker);
  }

  /** Gives nothing once the tries are spent, or the work is no longer wanted. */
  async #withRetries<Value>(id: string, attempt: () => Promise<Value>): Promise<Value | undefined> {
    for (let failures = 0; this.#isDue(id); failures++) {
      try {
        return await attempt();
      } catch (error) {
        this.#log(`handing over ${id}`, error);
      }
      const pauseMs = PAUSES_MS[failures];
      if (pauseMs === undefined) break;
      await this.#hooks.pause?.(pauseMs);
    }
    return undefined;
  }

  #isDue(id: string): boolean {
    return (this.state.turns.get(id) ?? this.state.checks.get(id))?.progress === "pending";
  }

  #log(doing: string, error: unknown): void {
    logFailure(doing, this.masked.masker.text(causeOf(error)), { caseId: this.state.opening.id });
  }

  /** A reply that trips the reader costs that one turn, and not the case. */
  #read(turn: Turn, reply: Heard): Fact[] {
    try {
      return eventsFromMaskedReply(this.state, this.masked.state, turn, reply);
    } catch (error) {
      this.#log(`reading turn ${turn.id}`, error);
      const unreadable = "The reply could not be read.";
      return [{ ...finishOf(turn, reply), unreadable }, ...abstention(turn, unreadable)];
    }
  }
}

import type { Delta } from "../../src/core/api/socket.ts";
import { type CaseState } from "../../src/core/case/state.ts";
import { applyEvent, foldEvents } from "../../src/core/case/fold.ts";
import type { CaseEvent } from "../../src/core/record/event.ts";
import { type TranscriptEntry, TranscriptWriter } from "../transcript/entries.ts";

export interface Snapshot {
  state: CaseState;
  entries: TranscriptEntry[];
}

/** What a juror has said so far in a turn that is not over. */
export type Speech = Record<Delta["channel"], string>;

/** The browser's copy of a record, and all that is computed from it. React reads it as a store. */
export class CaseRecord {
  readonly events: CaseEvent[] = [];
  readonly #state: CaseState;
  readonly #transcript = new TranscriptWriter();
  readonly #speeches = new Map<string, Speech>();
  readonly #listeners = new Set<() => void>();
  #snapshot: Snapshot | undefined;

  constructor(events: CaseEvent[]) {
    this.#state = foldEvents(events.slice(0, 1));
    this.append(events);
  }

  /** Skips events that it already has. False means that some are missing before the rest. */
  append(events: CaseEvent[]): boolean {
    for (const event of events) {
      if (event.seq <= this.events.length) continue;
      if (event.seq > this.events.length + 1) return false;
      this.events.push(event);
      applyEvent(this.#state, event);
      this.#transcript.write(event, this.#state);
      if (event.type === "turn.finished") this.#speeches.delete(event.turnId);
      this.#snapshot = undefined;
    }
    return true;
  }

  hear({ turnId, channel, offset, text }: Delta): void {
    const speech = this.#speeches.get(turnId) ?? { text: "", reasoning: "" };
    // A piece is missing. The finished turn will bring the whole reply.
    if (offset > speech[channel].length) return;
    this.#speeches.set(turnId, { ...speech, [channel]: speech[channel].slice(0, offset) + text });
  }

  /** Apart from `append` and `hear`, so that a burst of messages is drawn once. */
  notify(): void {
    for (const listener of this.#listeners) listener();
  }

  speechOf(turnId: string): Speech | undefined {
    return this.#speeches.get(turnId);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly snapshot = (): Snapshot => {
    this.#snapshot ??= { state: { ...this.#state }, entries: [...this.#transcript.entries] };
    return this.#snapshot;
  };
}

import { type CaseState } from "../case/state.ts";
import { foldEvents } from "../case/fold.ts";
import type { CaseEvent } from "../record/event.ts";
import { maskData } from "./mask-data.ts";
import { Masker } from "./masker.ts";

/** A case as models, agents and viewers get it. It follows the real record as that grows. */
export class MaskedRecord {
  readonly #real: { events: CaseEvent[]; state: CaseState };
  readonly #salt: string;
  /** Kept until the next event, so that jurors who are asked together share one fold and one ranking. */
  #state: CaseState | undefined;
  #made:
    | (Pick<CaseState, "secrets" | "files"> & { masker: Masker; events: CaseEvent[] })
    | undefined;

  constructor(real: { events: CaseEvent[]; state: CaseState }, salt: string) {
    this.#real = real;
    this.#salt = salt;
  }

  get masker(): Masker {
    return this.#current().masker;
  }

  get events(): CaseEvent[] {
    if (this.#real.state.secrets.length === 0) return this.#real.events;
    const { masker, events } = this.#current();
    for (const event of this.#real.events.slice(events.length)) {
      events.push(maskData(event, masker, this.#salt));
    }
    return events;
  }

  get state(): CaseState {
    const real = this.#real.state;
    if (real.secrets.length === 0) return real;
    if (this.#state?.lastSeq !== real.lastSeq) this.#state = foldEvents(this.events);
    return this.#state;
  }

  /** A secret that is named late is masked in the earlier events too. */
  #current(): { masker: Masker; events: CaseEvent[] } {
    const { secrets, files } = this.#real.state;
    if (this.#made?.secrets !== secrets || this.#made.files !== files) {
      const events = this.#made?.secrets === secrets ? this.#made.events : [];
      this.#made = { secrets, files, masker: new Masker(secrets, files), events };
    }
    return this.#made;
  }
}

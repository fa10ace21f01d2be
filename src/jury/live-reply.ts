import type { Delta } from "../core/api/socket.ts";

/** A reply as far as it has been written, for whoever joins in the middle. It is never stored. */
export class LiveReply {
  readonly #turnId: string;
  readonly #written = { reasoning: "", text: "" };

  constructor(turnId: string) {
    this.#turnId = turnId;
  }

  add({ channel, offset, text }: Delta): void {
    this.#written[channel] = this.#written[channel].slice(0, offset) + text;
  }

  soFar(): Delta[] {
    return (["reasoning", "text"] as const)
      .filter((channel) => this.#written[channel] !== "")
      .map((channel) => ({
        turnId: this.#turnId,
        channel,
        offset: 0,
        text: this.#written[channel],
      }));
  }
}

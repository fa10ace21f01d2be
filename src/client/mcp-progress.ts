import type { ServerContext } from "@modelcontextprotocol/server";

/** Hosts that reset their time limit on progress need some while nothing happens too. */
const QUIET_MS = 10_000;

/** A tool call's progress notices. */
export class Progress implements AsyncDisposable {
  readonly #request: ServerContext["mcpReq"];
  readonly #notices: Promise<void>[] = [];
  readonly #timer = setInterval(() => this.say("The jury is still at work."), QUIET_MS);

  constructor({ mcpReq }: ServerContext) {
    this.#request = mcpReq;
  }

  say(message: string): void {
    const progressToken = this.#request._meta?.progressToken;
    if (progressToken === undefined) return;
    const params = { progressToken, progress: this.#notices.length + 1, message };
    const notice = this.#request.notify({ method: "notifications/progress", params });
    // The host may have stopped listening.
    this.#notices.push(notice.catch(() => {}));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#timer);
    await Promise.all(this.#notices);
  }
}

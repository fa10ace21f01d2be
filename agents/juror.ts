import { Agent } from "agents";
import type { Delta } from "../src/core/api/socket.ts";
import type { Fault } from "../src/core/record/fault.ts";
import type { JurorAgent } from "../src/jury/addresses.ts";
import { agentWork } from "../src/jury/agent-order.ts";
import { ModelFailure } from "../src/models/model-failure.ts";
import type { Env } from "../src/server/env.ts";
import type { TurnEnding } from "../src/jury/case-runner.ts";
import { LiveReply } from "../src/jury/live-reply.ts";
import { encodeFrame, STOPPED, type TurnFrame, type TurnOrder } from "../src/jury/turn-stream.ts";
import { logFailure } from "../src/log.ts";
import { projectStore } from "../src/projects/store.ts";
import { projectTools } from "../src/jury/project-tools.ts";
import { sandboxFor } from "../src/sandbox/for-owner.ts";
import { speak } from "../src/server/models/meter.ts";

interface Speaking {
  live: LiveReply;
  listeners: Set<(delta: Delta) => void>;
  abort: AbortController;
  ending: Promise<TurnEnding>;
}

/** A row holds 2 MB, at up to two bytes a character. */
const ROW_CHARACTERS = 900_000;

const BROKE: Fault = {
  code: "internal_error",
  message: "A juror met an error that is not its model's.",
  remedy: "Resume the case. If it happens again, the server's log has the cause.",
};

/** One seat of one case, in any of the four roles. It takes turns: a prompt in, a streamed reply out. */
export class Juror extends Agent<Env> implements JurorAgent {
  readonly #speaking = new Map<string, Speaking>();

  takeTurn(order: TurnOrder): ReadableStream<Uint8Array> {
    const { readable, writable } = new IdentityTransformStream();
    const writer = writable.getWriter();
    // A Jury that has gone away asks again when it is back.
    const ignore = (): void => {};
    const send = (frame: TurnFrame): void => void writer.write(encodeFrame(frame)).catch(ignore);
    const finish = (ending: TurnEnding): void => {
      send({ ending });
      writer.close().catch(ignore);
    };

    const stored = this.ctx.storage.kv.get<TurnEnding>(`turn:${order.turn.id}`);
    if (stored) {
      finish(stored);
      return readable;
    }
    const speaking = this.#speaking.get(order.turn.id) ?? this.#begin(order);
    for (const delta of speaking.live.soFar()) send({ delta });
    speaking.listeners.add((delta) => send({ delta }));
    this.ctx.waitUntil(speaking.ending.then(finish));
    return readable;
  }

  stop(turnId?: string): void {
    for (const [id, { abort }] of this.#speaking) if (id === (turnId ?? id)) abort.abort();
  }

  erase(): void {
    this.stop();
    const keys = [...this.ctx.storage.kv.list({ prefix: "turn:" })].map(([key]) => key);
    for (const key of keys) this.ctx.storage.kv.delete(key);
  }

  #begin(order: TurnOrder): Speaking {
    const turnId = order.turn.id;
    const live = new LiveReply(turnId);
    const listeners: Speaking["listeners"] = new Set();
    const abort = new AbortController();
    const ending = this.#reply(order, abort.signal, (delta) => {
      live.add(delta);
      for (const listener of listeners) listener(delta);
    }).finally(() => this.#speaking.delete(turnId));

    const speaking = { live, listeners, abort, ending };
    this.#speaking.set(turnId, speaking);
    return speaking;
  }

  async #reply(
    { owner, seat, turn, prompt, workspace, agent }: TurnOrder,
    signal: AbortSignal,
    onDelta: (delta: Delta) => void,
  ): Promise<TurnEnding> {
    const began = Date.now();
    const [caseId] = this.name.split(":");
    try {
      // Nothing leaves an object until its writes are stored, so a full disk stops the call here,
      // before a reply that could not be kept is paid for.
      this.ctx.storage.kv.put("began", began);
      const store = projectStore(this.env, owner);
      const sandbox = sandboxFor(this.env, owner, caseId);
      const reply = await speak(this.env, owner, {
        model: seat.model,
        role: seat.role,
        seat: seat.id,
        turn: turn.name,
        prompt,
        tools: workspace && projectTools({ store, sandbox, workspace }),
        work: agent && (await agentWork(this.env, owner, agent)),
        signal,
        onDelta: (delta) => onDelta({ turnId: turn.id, ...delta }),
      });
      signal.throwIfAborted();
      // The Jury's record, which splits its rows, keeps a longer reply.
      const fitsRow = JSON.stringify(reply).length < ROW_CHARACTERS;
      if (fitsRow) this.ctx.storage.kv.put(`turn:${turn.id}`, { reply });
      return { reply };
    } catch (error) {
      const ms = Date.now() - began;
      if (signal.aborted) return { fault: STOPPED, ms };
      if (error instanceof ModelFailure) return { fault: error.fault, ms };
      logFailure(`speaking in turn ${turn.id}`, error, { caseId });
      return { fault: BROKE, ms };
    }
  }
}

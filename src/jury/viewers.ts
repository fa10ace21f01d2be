import type { Connection } from "agents";
import { z } from "zod";
import type { Delta, FollowMessage, JuryMessage } from "../core/api/socket.ts";
import { recordToShow } from "../core/present/abridged.ts";
import type { CaseEvent } from "../core/record/event.ts";
import { LiveReply } from "./live-reply.ts";

/** Kept with the socket, so that it outlasts hibernation. */
interface ViewerState {
  following: boolean;
  /** For a viewer of a share link: which one, and when it expires. */
  share?: string;
  until?: number;
  /** For a viewer who gets a follow-up abridged. */
  abridged?: boolean;
}

const Follow: z.ZodType<FollowMessage> = z.object({
  type: z.literal("follow"),
  after: z.number().int().min(0),
});

const EVENTS_A_MESSAGE = 500;
export const ACCESS_ENDED = 4404;

/** Those who watch a case over sockets. They can only listen. */
export class Viewers {
  readonly #connections: () => Iterable<Connection<ViewerState>>;
  readonly #live = new Map<string, LiveReply>();

  constructor(connections: () => Iterable<Connection<ViewerState>>) {
    this.#connections = connections;
  }

  admit(connection: Connection, request: Request, isFollowUp: boolean): void {
    const query = new URL(request.url).searchParams;
    const until = query.has("until") ? Number(query.get("until")) : undefined;
    const share = query.get("share") ?? undefined;
    const abridged = isFollowUp && query.get("withEarlier") === "false";
    connection.setState({ following: false, share, until, abridged });
  }

  /** Catches a client up, with the replies in flight, and from then on it hears everything. */
  follow(connection: Connection<ViewerState>, message: unknown, record: CaseEvent[]): void {
    const after = Follow.safeParse(parseJson(message)).data?.after;
    if (after === undefined || this.#closeIfExpired(connection)) return;
    connection.setState({ ...connection.state, following: true });
    const events = recordToShow(record, !connection.state?.abridged);
    for (let from = after; from < events.length || from === after; from += EVENTS_A_MESSAGE) {
      const batch = events.slice(from, from + EVENTS_A_MESSAGE);
      connection.send(JSON.stringify({ type: "events", events: batch } satisfies JuryMessage));
    }
    if (connection.state?.abridged) return;
    for (const delta of this.#live.values().flatMap((reply) => reply.soFar())) {
      connection.send(JSON.stringify({ type: "delta", ...delta } satisfies JuryMessage));
    }
  }

  /** `events` are the newest of the `record`. */
  announce(events: CaseEvent[], record: CaseEvent[]): void {
    for (const event of events) {
      if (event.type === "case.cancelled") this.#live.clear();
      if (event.type === "turn.finished" || event.type === "turn.failed")
        this.#live.delete(event.turnId);
    }
    this.#broadcast({ type: "events", events });
    if (![...this.#connections()].some(({ state }) => state?.abridged)) return;
    const known = recordToShow(record.slice(0, -events.length), false).length;
    const fresh = recordToShow(record, false).slice(known);
    if (fresh.length > 0) this.#broadcast({ type: "events", events: fresh }, { abridged: true });
  }

  relay(delta: Delta): void {
    const reply = this.#live.get(delta.turnId) ?? new LiveReply(delta.turnId);
    this.#live.set(delta.turnId, reply);
    reply.add(delta);
    this.#broadcast({ type: "delta", ...delta });
  }

  /** Closes the sockets of one share link, or all of them. */
  dismiss(share?: string): void {
    for (const connection of this.#connections()) {
      if (share === undefined || connection.state?.share === share) connection.close(ACCESS_ENDED);
    }
  }

  #broadcast(message: JuryMessage, { abridged = false } = {}): void {
    const text = JSON.stringify(message);
    for (const connection of this.#connections()) {
      if (Boolean(connection.state?.abridged) !== abridged) continue;
      const listens = connection.state?.following && connection.readyState === WebSocket.OPEN;
      if (!this.#closeIfExpired(connection) && listens) connection.send(text);
    }
  }

  #closeIfExpired(connection: Connection<ViewerState>): boolean {
    const expired = Date.now() >= (connection.state?.until ?? Number.POSITIVE_INFINITY);
    if (expired) connection.close(ACCESS_ENDED);
    return expired;
  }
}

export type ViewerConnection = Connection<ViewerState>;

function parseJson(message: unknown): unknown {
  try {
    return typeof message === "string" ? JSON.parse(message) : undefined;
  } catch {
    return undefined;
  }
}

import type { CaseEvent } from "../record/event.ts";
import type { CaseStatus } from "./cases.ts";

/** The Jury's synced state. Clients cannot write it. */
export interface JurySummary {
  status: CaseStatus;
  lastSeq: number;
  /** The case has not begun, because its model is still being fetched or loaded. */
  waitingForModel: boolean;
}

/** The one thing that a client says, on every connection: send what came after this, and go on. */
export interface FollowMessage {
  type: "follow";
  after: number;
}

/** More of a reply that is being written. At offset 0 it replaces what the client has. */
export interface Delta {
  turnId: string;
  channel: "text" | "reasoning";
  offset: number;
  text: string;
}

export type JuryMessage = { type: "events"; events: CaseEvent[] } | ({ type: "delta" } & Delta);

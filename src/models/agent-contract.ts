// What the Worker and the Node host say to each other about a coding agent's turn.
import type { Delta } from "../core/api/socket.ts";
import type { Heard } from "../core/turns/turn-type.ts";
import type { Fault } from "../core/record/fault.ts";

/** `Copy` is the sandbox's `WorkingCopy`, which is only passed through here. */
export interface AgentWork<Copy = unknown> {
  caseId: string;
  copy?: Copy;
  /** A turn that writes code starts the seat's conversation, or goes on with it. Any other has a new one. */
  writes?: "anew" | "further";
  /** What is left of the case's budget. */
  allowance: { seconds: number; tokens: number };
}

export interface AgentTurn<Copy = unknown> extends AgentWork<Copy> {
  agent: string;
  seat: string;
  /** `shared` is left out once the conversation has had it. */
  prompt: { shared: string; own: string };
  stallSeconds: number;
}

/** The host answers with a line of JSON for each frame, and the last is a reply or a fault. */
export type AgentFrame = { delta: Omit<Delta, "turnId"> } | { reply: Heard } | { fault: Fault };

import type { Delta } from "../core/api/socket.ts";
import { jsonLines } from "../core/json-lines.ts";
import type { Workspace } from "../core/record/check.ts";
import type { Seat, Turn } from "../core/record/debate.ts";
import type { Fault } from "../core/record/fault.ts";
import type { Prompt } from "../models/prompt.ts";
import type { AgentOrder } from "./agent-order.ts";
import type { TurnEnding } from "./case-runner.ts";

/** All that a juror is told. It never calls the Jury back. */
export interface TurnOrder {
  owner: string;
  seat: Seat;
  turn: Pick<Turn, "id" | "name">;
  prompt: Prompt;
  /** Present when the juror may use tools on a project. */
  workspace?: Workspace;
  /** Present when the juror is a coding agent, which has its own tools. */
  agent?: AgentOrder;
}

/** A turn is one stream, a line of JSON for each frame, and its last frame is the ending. */
export type TurnFrame = { delta: Delta } | { ending: TurnEnding };

export const STOPPED: Fault = {
  code: "stopped",
  message: "The case was stopped.",
  remedy: "Resume it to go on.",
};

export function encodeFrame(frame: TurnFrame): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify(frame)}\n`);
}

export async function readTurn(
  stream: ReadableStream<Uint8Array>,
  onDelta: (delta: Delta) => void,
): Promise<TurnEnding> {
  let ending: TurnEnding | undefined;
  for await (const frame of jsonLines<TurnFrame>(stream)) {
    if ("delta" in frame) onDelta(frame.delta);
    else ending = frame.ending;
  }
  if (!ending) throw new Error("A juror's stream closed before its turn had ended.");
  return ending;
}

import type { Delta } from "../core/api/socket.ts";
import type { Workspace } from "../core/record/check.ts";
import type { Seat, Turn } from "../core/record/debate.ts";
import type { Fault } from "../core/record/fault.ts";
import type { Prompt } from "../models/prompt.ts";
import type { TurnEnding } from "./case-runner.ts";

/** All that a juror is told. It never calls the Jury back. */
export interface TurnOrder {
  owner: string;
  seat: Seat;
  turn: Pick<Turn, "id" | "name">;
  prompt: Prompt;
  /** Present when the juror may use tools on a project. */
  workspace?: Workspace;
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
  let rest = "";
  let ending: TurnEnding | undefined;
  for await (const chunk of stream.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    for (const frame of lines.map((line) => JSON.parse(line) as TurnFrame)) {
      if ("delta" in frame) onDelta(frame.delta);
      else ending = frame.ending;
    }
  }
  if (!ending) throw new Error("A juror's stream closed before its turn had ended.");
  return ending;
}

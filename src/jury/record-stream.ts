// One call to a Jury carries 32 MiB, and a stream any amount, so a record always travels as a stream.
import { foldEvents } from "../core/case/fold.ts";
import type { CaseState } from "../core/case/state.ts";
import type { CaseEvent } from "../core/record/event.ts";
import type { JuryStub } from "./addresses.ts";

const CHUNK_BYTES = 2 ** 18;

/** The events as a JSON array, with no more than one large event in memory twice. */
export function* recordChunks(events: CaseEvent[]): Generator<Uint8Array> {
  let text = "[";
  for (const [index, event] of events.entries()) {
    text += (index > 0 ? "," : "") + JSON.stringify(event);
    if (text.length < CHUNK_BYTES) continue;
    const bytes = new TextEncoder().encode(text);
    text = "";
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.slice(at, at + CHUNK_BYTES);
  }
  yield new TextEncoder().encode(`${text}]`);
}

/** Cancelling the stream leaves the iterator to whoever made it. */
export function streamOf(
  chunks: Iterator<Uint8Array> | AsyncIterator<Uint8Array>,
): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
}

/** The masked events after `after`. With none yet, an open case is given `waitSeconds` to bring some. */
export async function readEvents(jury: JuryStub, after = 0, waitSeconds = 0): Promise<CaseEvent[]> {
  return new Response(await jury.eventStream(after, waitSeconds)).json<CaseEvent[]>();
}

/** The case with its secrets: for the owner's downloads, and for a follow-up to start from. */
export async function readRealState(jury: JuryStub): Promise<CaseState> {
  return foldEvents(await new Response(await jury.realStream()).json<CaseEvent[]>());
}

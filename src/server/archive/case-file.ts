// A case's member can be far larger than any one of its events, so it is read an event at a time.
import type { CaseEvent, Opening } from "../../core/record/event.ts";
import { isId } from "../../ids.ts";
import { badCase, type CaseFile, CaseNames, parseJson, StoredEvent } from "./format.ts";

/** `{ "events": [ { … } ] }`: an event is what opens inside two brackets. */
const EVENT_DEPTH = 2;

/** Gives the text of each event, and last the text around them. Parsing finds any flaw. */
async function* split(
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<{ event: string } | { rest: string }> {
  const decoder = new TextDecoder();
  let event = "";
  let rest = "";
  let depth = 0;
  let inString = false;
  let escaped = false;
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const letter = text[at];
      if (escaped) escaped = false;
      else if (letter === '"') inString = !inString;
      else if (inString) escaped = letter === "\\";
      else if ((letter === "{" || letter === "[") && depth++ === EVENT_DEPTH) {
        rest += `${text.slice(from, at)}null`;
        from = at;
      } else if ((letter === "}" || letter === "]") && --depth === EVENT_DEPTH) {
        yield { event: event + text.slice(from, at + 1) };
        event = "";
        from = at + 1;
      }
    }
    if (depth > EVENT_DEPTH) event += text.slice(from);
    else rest += text.slice(from);
  }
  yield { rest };
}

export async function readCaseFile(chunks: AsyncIterable<Uint8Array>): Promise<CaseFile> {
  const events: CaseEvent[] = [];
  let rest = "";
  for await (const part of split(chunks)) {
    if ("rest" in part) rest = part.rest;
    else events.push(parseJson(StoredEvent, part.event, `Event ${events.length + 1}`, badCase));
  }
  return { ...parseJson(CaseNames, rest, "Its file", badCase), events };
}

/** Reads no further than the first event. */
export async function readOpening(chunks: AsyncIterable<Uint8Array>): Promise<Opening> {
  for await (const part of split(chunks)) {
    const first = "event" in part && parseJson(StoredEvent, part.event, "Event 1", badCase);
    if (!first || first.type !== "case.opened") break;
    if (!isId("case", first.opening.id)) throw badCase("Its record has no case id.");
    return first.opening;
  }
  throw badCase("Its record does not start with an opening.");
}

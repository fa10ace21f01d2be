import type { CaseEvent, Opening } from "../../core/record/event.ts";
import type { NewIds } from "../../jury/addresses.ts";
import { readCaseFile } from "./case-file.ts";
import { type CaseFile, foldRecord } from "./format.ts";

/** It names folders of the computer that the case came from. */
const LEFT_BEHIND = { environment: undefined };

/** A case's file, checked and with the ids that it has here. One that was running arrives stopped. */
export async function readArrival(
  chunks: AsyncIterable<Uint8Array>,
  newIds: NewIds,
): Promise<CaseFile> {
  const file = await readCaseFile(chunks);
  const { status } = foldRecord(file.events);
  const events = file.events.map((event): CaseEvent => {
    if (event.type === "case.replied") return { ...event, text: relinked(event.text, newIds) };
    return event.type === "case.opened"
      ? { ...event, opening: moved(event.opening, newIds) }
      : event;
  });
  if (status === "open") {
    events.push({ type: "case.cancelled", seq: events.length + 1, at: Date.now() });
  }
  return { ...file, events };
}

/** An answer to "Why?" links to the evidence in an earlier case. */
function relinked(text: string, newIds: NewIds): string {
  return text.replaceAll(/(?<=\]\(\/cases\/)[\w-]+/g, (id) => newIds.get(id) ?? id);
}

function moved(opening: Opening, newIds: NewIds): Opening {
  const here = (id: string): string => newIds.get(id) ?? id;
  const { id, parentId, project, originalsId, answer } = opening;
  return {
    ...opening,
    id: here(id),
    parentId: parentId && here(parentId),
    project: project && { ...project, id: here(project.id) },
    originalsId: originalsId && here(originalsId),
    answer: answer && relinked(answer, newIds),
    ...LEFT_BEHIND,
  };
}

// An archive is a gzipped tar: the header, each case after its project's files, and the footer.
import { z } from "zod";
import { type CaseState } from "../../core/case/state.ts";
import { foldEvents } from "../../core/case/fold.ts";
import { isSafePath } from "../../core/patch/paths.ts";
import { type CaseEvent, Fact, type Opening } from "../../core/record/event.ts";
import { Refusal } from "../../core/refusal.ts";

export const VERSION = 1;
export const HEADER = "code-jury.json";
export const FOOTER = "end.json";
export const CASE_PATH = /^cases\/([^/]+)\.json$/;
export const PROJECT_PATH = /^projects\/([\w-]{1,64})\/(.+)$/s;

export const Header = z.object({ format: z.literal("code-jury-cases"), version: z.number() });
export const Footer = z.object({ cases: z.number() });

/** A time that every page can show as a date. */
const Stamp = z.object({ seq: z.number(), at: z.number().min(0).max(8e15) });

export const StoredEvent = z.intersection(Stamp, Fact);

export const CaseNames = z.object({
  /** The title that the user chose. */
  title: z.string().max(200).nullable(),
  /** Equal for a case and all its follow-ups. */
  thread: z.string().max(64),
});
export type CaseFile = z.infer<typeof CaseNames> & { events: CaseEvent[] };

export function badArchive(cause: string): Refusal {
  const message = `${cause} Nothing was imported. Choose a whole backup, unchanged, or make the backup again.`;
  return new Refusal("bad_archive", message);
}

/** A flaw that costs one case. */
export function badCase(cause: string): Refusal {
  return new Refusal("bad_case", cause);
}

export function parseJson<Shape>(
  schema: z.ZodType<Shape>,
  text: string,
  name: string,
  refusal: (cause: string) => Refusal,
): Shape {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const flaw = issue ? `wrong at ${issue.path.join(".")}: ${issue.message}` : "not JSON";
    throw refusal(`${name} is ${flaw}.`);
  }
}

/** Refuses a record that no Jury could have written. */
export function foldRecord(events: CaseEvent[]): CaseState {
  const refusal = (flaw: string): Refusal => badCase(`Its record ${flaw}.`);
  if (events.some(({ seq }, index) => seq !== index + 1)) throw refusal("has a gap");
  if (events.findLastIndex(({ type }) => type === "case.opened") !== 0) {
    throw refusal("does not have one opening, at its start");
  }
  let state: CaseState;
  try {
    state = foldEvents(events);
  } catch {
    throw refusal("ends work that it never began");
  }
  const fileSets = [state.verdict, ...state.proposals.values()].map((part) => part?.files);
  if (!fileSets.flatMap((files) => Object.keys(files ?? {})).every(isSafePath)) {
    throw refusal("names a file outside its project");
  }
  return state;
}

/** Where a case's files are stored, if they are outside its record. */
export function storedFilesOf({ project, originalsId }: Opening): string | undefined {
  return project?.id ?? originalsId;
}

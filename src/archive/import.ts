import { getAgentByName } from "agents";
import type { Imported } from "../core/api/archive.ts";
import { foldEvents } from "../core/case/state.ts";
import { hashText } from "../core/hash.ts";
import type { CaseEvent, Opening } from "../core/record/event.ts";
import type { Env } from "../env.ts";
import { storeSelection } from "../projects/save.ts";
import { archiveSource } from "../projects/sources/archive.ts";
import type { Source, SourceEntry } from "../projects/sources/source.ts";
import { Spool } from "../projects/sources/spool.ts";
import { deleteProject } from "../projects/store.ts";
import { type Arrival, holderOf, listArrivals } from "../storage/archived.ts";
import { findCase } from "../storage/history-lists.ts";
import { CASE_PATH, CaseFile, PROJECT_PATH, parseMember } from "./format.ts";
import { type Contents, inspect, notOurs, tooMuch } from "./inspect.ts";

const MOST_BYTES = 2 * 2 ** 30;

/** It names folders of the computer that the case came from. */
const LEFT_BEHIND = { environment: undefined };

interface Place {
  id: string;
  isFree: boolean;
}

/** All of an archive's cases are added, or none. Nothing is run, and no case here is changed. */
export async function importCases(
  env: Env,
  owner: string,
  body: ReadableStream<Uint8Array>,
): Promise<Imported> {
  const spool = new Spool(env.R2_ARTIFACTS, `${owner}/uploads/${crypto.randomUUID()}/`);
  try {
    await spool.fill(body, (bytes) => {
      if (bytes > MOST_BYTES) throw tooMuch();
    });
    const archive = await archiveSource(spool).catch(() => Promise.reject(notOurs()));
    const contents = await inspect(archive);
    const places = new Map<string, Place>();
    for (const { id } of contents.cases) places.set(id, await placeFor(env, owner, id));
    await store(env, owner, archive, contents, places);

    const cases: Imported["cases"] = [];
    for (const [from, { id, isFree }] of places) {
      const listed = await findCase(env, owner, id);
      if (listed)
        cases.push({ id, from, title: listed.title, status: listed.status, added: isFree });
    }
    return { cases };
  } finally {
    await spool.discard();
  }
}

/** A taken id leads to the same other id each time, which is how a repeat finds what it added. */
async function placeFor(env: Env, owner: string, id: string): Promise<Place> {
  const holder = await holderOf(env, id);
  if (holder?.owner === owner && !holder.deleted) return { id, isFree: false };
  if (!holder) {
    const unlistedOwner = await (await getAgentByName(env.JURY, id)).ownerOf();
    if ((unlistedOwner ?? owner) === owner) return { id, isFree: true };
  }
  return placeFor(env, owner, `case_${hashText(`${owner} ${id}`).slice(0, 20)}`);
}

/** Cases enter the history together and last, so a crash leaves none of them to be seen. */
async function store(
  env: Env,
  owner: string,
  archive: Source,
  contents: Contents,
  places: Map<string, Place>,
): Promise<void> {
  const wanted = contents.cases.filter(({ id }) => places.get(id)?.isFree);
  const newIds = new Map([...places].map(([from, { id }]) => [from, id]));
  const undoing: (() => Promise<void>)[] = [];
  const arrivals: Arrival[] = [];
  const members = (async function* () {
    yield* archive.entries();
  })();

  try {
    for (let next = await members.next(); !next.done; next = await members.next()) {
      const entry = next.value;
      const projectId = PROJECT_PATH.exec(entry.path)?.[1] ?? "";
      const project = contents.projects.get(projectId);
      const user = wanted.find((each) => each.projectId === projectId);
      if (project && user) {
        const entries = (): AsyncGenerator<SourceEntry> => run(entry, members, project.fileCount);
        const source: Source = { origin: "git", entries };
        const { id } = await storeSelection(
          env,
          owner,
          source,
          project.selection,
          user.projectName,
        );
        undoing.push(() => deleteProject(env, owner, id));
        newIds.set(projectId, id);
      } else if (CASE_PATH.test(entry.path)) {
        const { title, thread, events } = parseMember(CaseFile, entry.path, await entry.read());
        const { opening, status } = foldEvents(events);
        const place = places.get(opening.id);
        if (!place?.isFree) continue;
        const jury = await getAgentByName(env.JURY, place.id);
        if ((await jury.ownerOf()) === null) undoing.push(() => jury.erase());
        const record = arriving(events, moved(opening, newIds), status === "open");
        arrivals.push({ ...(await jury.restore(owner, record)), title, thread });
      }
    }
    await listArrivals(env, owner, arrivals);
  } catch (error) {
    await Promise.allSettled(undoing.map((undo) => undo()));
    throw error;
  }
}

/** The first member and those that follow it, leaving the rest to be read. */
async function* run(
  first: SourceEntry,
  rest: AsyncIterator<SourceEntry>,
  count: number,
): AsyncGenerator<SourceEntry> {
  yield first;
  for (let taken = 1; taken < count; taken++) yield (await rest.next()).value;
}

function moved(opening: Opening, newIds: Map<string, string>): Opening {
  const here = (id: string): string => newIds.get(id) ?? id;
  const { id, parentId, project, originalsId } = opening;
  return {
    ...opening,
    id: here(id),
    parentId: parentId && here(parentId),
    project: project && { ...project, id: here(project.id) },
    originalsId: originalsId && here(originalsId),
    ...LEFT_BEHIND,
  };
}

/** A case that was running arrives stopped. */
function arriving(events: CaseEvent[], opening: Opening, wasOpen: boolean): CaseEvent[] {
  const record = events.map((event) =>
    event.type === "case.opened" ? { ...event, opening } : event,
  );
  if (!wasOpen) return record;
  return [...record, { type: "case.cancelled", seq: record.length + 1, at: Date.now() }];
}

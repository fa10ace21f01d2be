import type { Imported } from "../../core/api/archive.ts";
import { hashText } from "../../core/hash.ts";
import { granted, type Refusable, Refusal, refusable } from "../../core/refusal.ts";
import { type Arrival, type JuryEnv, juryOf, type NewIds } from "../../jury/addresses.ts";
import { streamOf } from "../../jury/record-stream.ts";
import { storeSelection } from "../../projects/save.ts";
import { archiveSource } from "../../projects/sources/archive.ts";
import { chunksOf, DAMAGED, type Source, type SourceEntry } from "../../core/upload/source.ts";
import { Spool } from "../../projects/sources/spool.ts";
import { deleteProject } from "../../projects/store.ts";
import { holdersOf, listArrivals } from "../storage/archived.ts";
import type { DatabaseEnv } from "../storage/database.ts";
import { findCases } from "../storage/history-lists.ts";
import { badArchive, badCase, CASE_PATH, PROJECT_PATH } from "./format.ts";
import { type Contents, inspect, type ListedCase, notOurs, readable } from "./inspect.ts";

interface Destination {
  id: string;
  isFree: boolean;
}

/** Adds every sound case of an archive, and names the others. Nothing is run, and no case here is changed. */
export async function importCases(
  env: DatabaseEnv & JuryEnv,
  owner: string,
  body: ReadableStream<Uint8Array>,
  checkSize: (bytes: number) => void,
): Promise<Imported> {
  const spool = new Spool(env.R2_ARTIFACTS, `${owner}/uploads/${crypto.randomUUID()}/`);
  try {
    await spool.fill(body, checkSize);
    const archive = await archiveSource(spool).catch(() => Promise.reject(notOurs()));
    const contents = await inspect(archive).catch((error: unknown) => {
      const isCut = error instanceof Refusal && error.message.startsWith(DAMAGED);
      throw isCut ? badArchive("The backup is damaged, or was cut short.") : error;
    });
    checkSize(contents.bytes);
    const destinations = await destinationsFor(
      env,
      owner,
      readable(contents.cases).map(({ id }) => id),
    );
    const failed = await store(env, owner, archive, contents, destinations);

    const cases: Imported["cases"] = [];
    const found = await findCases(
      env,
      owner,
      [...destinations.values()].map(({ id }) => id),
    );
    const here = new Map(found.map((listed) => [listed.id, listed]));
    for (const [from, { id, isFree }] of destinations) {
      const listed = here.get(id);
      if (listed)
        cases.push({ id, from, title: listed.title, status: listed.status, added: isFree });
    }
    if (cases.length === 0 && failed[0]) {
      throw badArchive(`Every case in it is damaged. In ${failed[0].from}: ${failed[0].cause}`);
    }
    return { cases, failed };
  } finally {
    await spool.discard();
  }
}

/** A taken id leads to the same other id each time, which is how a repeat finds what it added. */
async function destinationsFor(
  env: DatabaseEnv & JuryEnv,
  owner: string,
  ids: string[],
): Promise<Map<string, Destination>> {
  const holders = await holdersOf(env, ids);
  const destinations = new Map<string, Destination>();
  const others = new Map<string, string>();
  for (const id of ids) {
    const holder = holders.get(id);
    const isHere = holder?.owner === owner && !holder.deleted;
    const isFree = !holder && ((await (await juryOf(env, id)).ownerOf()) ?? owner) === owner;
    destinations.set(id, { id, isFree });
    if (!isHere && !isFree) others.set(id, `case_${hashText(`${owner} ${id}`).slice(0, 20)}`);
  }
  if (others.size === 0) return destinations;
  const further = await destinationsFor(env, owner, [...others.values()]);
  for (const [id, other] of others) destinations.set(id, further.get(other) as Destination);
  return destinations;
}

/** Cases enter the history together and last, so a crash leaves none of them to be seen. */
async function store(
  env: DatabaseEnv & JuryEnv,
  owner: string,
  archive: Source,
  contents: Contents,
  destinations: Map<string, Destination>,
): Promise<Imported["failed"]> {
  const wanted = readable(contents.cases).filter(({ id }) => destinations.get(id)?.isFree);
  /** By a project's id in the archive, its id here. */
  const stored = new Map<string, Refusable<string>>();
  const erasures: (() => Promise<void>)[] = [];
  const arrivals: (Arrival & { bytes: number })[] = [];
  const failed: Imported["failed"] = [];
  const movedIds = [...destinations].flatMap(([from, { id }]): [string, string][] =>
    from === id ? [] : [[from, id]],
  );
  const members = (async function* () {
    yield* archive.entries();
  })();

  async function addProject(first: SourceEntry, id: string): Promise<void> {
    const project = contents.projects.get(id);
    const user = wanted.find(({ projectId }) => projectId === id);
    if (!project || !user || stored.has(id)) return;
    const entries = (): AsyncGenerator<SourceEntry> => run(first, members, project.fileCount);
    const source: Source = { origin: "git", entries };
    const storing = async (): Promise<string> =>
      (await storeSelection(env, owner, source, granted(project.selection), user.projectName)).id;
    stored.set(id, await refusable(storing));
  }

  async function addCase(entry: SourceEntry, listed: ListedCase): Promise<void> {
    const { id, projectId = "" } = listed;
    const destination = destinations.get(id);
    if (!destination?.isFree) return;
    const project = stored.get(projectId) ?? { value: projectId };
    if ("refused" in project) throw badCase(`Its project is damaged. ${project.refused.message}`);
    const newIds: NewIds = new Map([...movedIds, [projectId, project.value]]);
    const jury = await juryOf(env, destination.id);
    if ((await jury.ownerOf()) === null) erasures.push(() => jury.erase());
    const chunks = chunksOf(entry);
    try {
      const arrival = granted(await jury.restore(owner, streamOf(chunks), newIds));
      arrivals.push({ ...arrival, bytes: entry.bytes });
    } finally {
      // A Jury that refuses stops reading, and the next member lies behind this one.
      await chunks.return(undefined);
    }
  }

  async function deleteProjectsUnusedBy(cases: Arrival[]): Promise<void> {
    const used = new Set(cases.map(({ projectId }) => projectId));
    for (const project of stored.values()) {
      if ("value" in project && !used.has(project.value))
        await deleteProject(env, owner, project.value);
    }
  }

  try {
    for (let next = await members.next(); !next.done; next = await members.next()) {
      const entry = next.value;
      const listed = contents.cases.get(entry.path);
      if (!listed) {
        await addProject(entry, PROJECT_PATH.exec(entry.path)?.[1] ?? "");
        continue;
      }
      const outcome = await refusable(() => addCase(entry, granted(listed)));
      const from = CASE_PATH.exec(entry.path)?.[1] ?? "";
      if ("refused" in outcome) failed.push({ from, cause: outcome.refused.message });
    }
    await deleteProjectsUnusedBy(arrivals);
    await listArrivals(env, owner, arrivals);
    return failed;
  } catch (error) {
    await Promise.allSettled([deleteProjectsUnusedBy([]), ...erasures.map((erase) => erase())]);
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

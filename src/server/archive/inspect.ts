import { granted, type Refusable, Refusal, refusable } from "../../core/refusal.ts";
import { type Selection, select } from "../../core/upload/selection.ts";
import { chunksOf, type Source, type SourceEntry } from "../../core/upload/source.ts";
import { readOpening } from "./case-file.ts";
import {
  badArchive,
  badCase,
  CASE_PATH,
  FOOTER,
  Footer,
  HEADER,
  Header,
  PROJECT_PATH,
  parseJson,
  storedFilesOf,
  VERSION,
} from "./format.ts";

/** A Jury holds its record in 128 MB of memory, so none has written one of twice that. */
const LARGEST_RECORD = 256 * 2 ** 20;
const LARGEST_HEADER = 2 ** 16;

export interface ListedCase {
  id: string;
  projectId?: string;
  projectName?: string;
}

/** A flaw in one case or project is kept with it, so that it costs no other. */
export interface Contents {
  /** Of all members, unpacked. */
  bytes: number;
  /** By the member's path. */
  cases: Map<string, Refusable<ListedCase>>;
  projects: Map<string, { fileCount: number; selection: Refusable<Selection> }>;
}

export function notOurs(): Refusal {
  return badArchive("This is not an archive of Code Jury's cases.");
}

async function smallText(entry: SourceEntry): Promise<string> {
  if (entry.bytes > LARGEST_HEADER) throw notOurs();
  return new TextDecoder().decode(await entry.read());
}

async function checkHeader(entry: SourceEntry): Promise<void> {
  if (entry.path !== HEADER) throw notOurs();
  if (parseJson(Header, await smallText(entry), HEADER, badArchive).version <= VERSION) return;
  const message = "A newer Code Jury wrote this archive. Update this server, and import it again.";
  throw new Refusal("newer_archive", message, 422);
}

async function listCase(entry: SourceEntry): Promise<ListedCase> {
  if (entry.bytes > LARGEST_RECORD) throw badCase("Its record is larger than any server writes.");
  const opening = await readOpening(chunksOf(entry));
  const { id, project } = opening;
  return { id, projectId: storedFilesOf(opening), projectName: project?.name };
}

/** Reads a whole archive, and refuses one that is cut short or out of order, before anything is stored. */
export async function inspect(archive: Source): Promise<Contents> {
  const cases: Contents["cases"] = new Map();
  const projects: Contents["projects"] = new Map();
  let unpacked = 0;
  let reading: { id: string; listing: SourceEntry[] } | undefined;
  let promised: number | undefined;
  let members = 0;

  for await (const entry of archive.entries()) {
    const { path } = entry;
    unpacked += entry.bytes;
    const [, projectId, inProject] = PROJECT_PATH.exec(path) ?? [];
    if (reading && reading.id !== projectId) {
      const { id, listing } = reading;
      // As in a repository, every file is there on purpose, and no ignore rule applies.
      const selection = await refusable(() => select({ origin: "git", entries: () => listing }));
      projects.set(id, { fileCount: listing.length, selection });
      reading = undefined;
    }

    if (++members === 1) await checkHeader(entry);
    else if (projectId && inProject && !projects.has(projectId)) {
      reading ??= { id: projectId, listing: [] };
      // Only the names are looked at, and the entry's own readers would hold on to its buffers.
      const { kind, bytes, executable } = entry;
      reading.listing.push({ path: inProject, kind, bytes, executable, read: nothing });
    } else if (CASE_PATH.test(path)) {
      if (cases.has(path)) throw heldTwice();
      cases.set(path, await refusable(() => listCase(entry)));
    } else if (path === FOOTER) {
      promised = parseJson(Footer, await smallText(entry), FOOTER, badArchive).cases;
    } else throw badArchive(`The archive's ${path.slice(0, 200)} is out of place.`);
  }
  const ids = readable(cases).map(({ id }) => id);
  if (new Set(ids).size < ids.length) throw heldTwice();
  if (promised !== cases.size) throw badArchive("The archive is incomplete.");
  return { bytes: unpacked, cases, projects };
}

export function readable(cases: Contents["cases"]): ListedCase[] {
  return [...cases.values()].filter((listed) => "value" in listed).map(granted);
}

function heldTwice(): Refusal {
  return badArchive("The archive holds a case twice.");
}

async function nothing(): Promise<Uint8Array> {
  return new Uint8Array();
}

import { Refusal } from "../core/refusal.ts";
import { type Selection, select } from "../projects/selection.ts";
import type { Source, SourceEntry } from "../projects/sources/source.ts";
import {
  badArchive,
  CASE_PATH,
  CaseFile,
  FOOTER,
  Footer,
  foldRecord,
  HEADER,
  Header,
  PROJECT_PATH,
  parseMember,
  storedFilesOf,
  VERSION,
} from "./format.ts";

/** A record goes to its Jury in one call, which carries 32 MiB. */
const MOST = { memberBytes: 30 * 2 ** 20, bytes: 8 * 2 ** 30, members: 300_000 };

export interface Contents {
  cases: { id: string; projectId?: string; projectName?: string }[];
  projects: Map<string, { fileCount: number; selection: Selection }>;
}

export function tooMuch(): Refusal {
  const message =
    "The archive is too large to import at once. Export its cases in parts, with ?case=ID.";
  return new Refusal("archive_too_large", message, 413);
}

export function notOurs(): Refusal {
  return badArchive("This is not an archive of Code Jury's cases.");
}

async function checkHeader(entry: SourceEntry): Promise<void> {
  if (entry.path !== HEADER) throw notOurs();
  if (parseMember(Header, HEADER, await entry.read()).version <= VERSION) return;
  const message = "A newer Code Jury wrote this archive. Update this server, and import it again.";
  throw new Refusal("newer_archive", message, 422);
}

/** Reads a whole archive and refuses any flaw in it, before anything is stored. */
export async function inspect(archive: Source): Promise<Contents> {
  const cases: Contents["cases"] = [];
  const listings = new Map<string, SourceEntry[]>();
  let lastProjectId: string | undefined;
  let promised: number | undefined;
  let members = 0;
  let bytes = 0;

  for await (const entry of archive.entries()) {
    const { path } = entry;
    bytes += entry.bytes;
    if (++members > MOST.members || bytes > MOST.bytes) throw tooMuch();
    if (entry.bytes > MOST.memberBytes) throw badArchive(`The archive's ${path} is too large.`);
    const [, projectId, inProject] = PROJECT_PATH.exec(path) ?? [];
    const isInPlace = projectId === lastProjectId || !listings.has(projectId ?? "");
    lastProjectId = projectId;

    if (members === 1) await checkHeader(entry);
    else if (projectId && inProject && isInPlace) {
      if (!listings.has(projectId)) listings.set(projectId, []);
      // Only the names are looked at, and the entry's own reader would hold on to its buffers.
      listings.get(projectId)?.push({ ...entry, path: inProject, read: nothing });
    } else if (CASE_PATH.test(path)) {
      const { opening } = foldRecord(path, parseMember(CaseFile, path, await entry.read()).events);
      const { id, project } = opening;
      cases.push({ id, projectId: storedFilesOf(opening), projectName: project?.name });
    } else if (path === FOOTER) promised = parseMember(Footer, path, await entry.read()).cases;
    else throw badArchive(`The archive's ${path.slice(0, 200)} is out of place.`);
  }
  if (new Set(cases.map(({ id }) => id)).size < cases.length) {
    throw badArchive("The archive holds a case twice.");
  }
  if (promised !== cases.length) throw badArchive("The archive is incomplete.");

  const projects: Contents["projects"] = new Map();
  for (const [id, listing] of listings) {
    // As in a repository, every file is there on purpose, and no ignore rule applies.
    const selection = await select({ origin: "git", entries: () => listing });
    projects.set(id, { fileCount: listing.length, selection });
  }
  return { cases, projects };
}

async function nothing(): Promise<Uint8Array> {
  return new Uint8Array();
}

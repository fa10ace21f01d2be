import { z } from "zod";
import { Project } from "../core/record/files.ts";
import { Refusal } from "../core/refusal.ts";
import type { ProjectStore } from "./contract.ts";
import { packKey, readPack } from "./packs.ts";

export interface ProjectEnv {
  R2_ARTIFACTS: R2Bucket;
}

const FORMAT = 1;

const StoredEntry = z.object({
  path: z.string(),
  hash: z.string(),
  bytes: z.number(),
  executable: z.boolean(),
  pack: z.string(),
});
export type StoredEntry = z.infer<typeof StoredEntry>;

/** Release 0.1.0 blanked a file's secrets in its pack, and kept the file as it came in another. */
const EntryOfAnyRelease = StoredEntry.extend({ originalPack: z.string().optional() }).transform(
  ({ originalPack, ...entry }): StoredEntry => ({ ...entry, pack: originalPack ?? entry.pack }),
);

const StoredManifest = z.object({ format: z.literal(FORMAT), entries: z.array(EntryOfAnyRelease) });
const StoredProject = z.object({ format: z.literal(FORMAT), project: Project });

function notFound(): Refusal {
  return new Refusal("project_not_found", "There is no such project. Upload it again.", 404);
}

export function projectPrefix(owner: string, projectId: string): string {
  if (!/^[\w-]{1,64}$/.test(projectId)) throw notFound();
  return `${owner}/projects/${projectId}/`;
}

async function readJson(env: ProjectEnv, key: string): Promise<unknown> {
  const stored = await env.R2_ARTIFACTS.get(key);
  if (!stored) throw notFound();
  return stored.json();
}

export async function readManifest(env: ProjectEnv, prefix: string): Promise<StoredEntry[]> {
  return StoredManifest.parse(await readJson(env, `${prefix}manifest.json`)).entries;
}

/** The last step of saving: a project exists once this is done. */
export async function commitProject(
  env: ProjectEnv,
  prefix: string,
  project: Project,
  entries: StoredEntry[],
): Promise<void> {
  await env.R2_ARTIFACTS.put(`${prefix}manifest.json`, JSON.stringify({ format: FORMAT, entries }));
  await env.R2_ARTIFACTS.put(`${prefix}project.json`, JSON.stringify({ format: FORMAT, project }));
}

export async function getProject(env: ProjectEnv, owner: string, id: string): Promise<Project> {
  return StoredProject.parse(await readJson(env, `${projectPrefix(owner, id)}project.json`))
    .project;
}

export async function hasProject(env: ProjectEnv, owner: string, id: string): Promise<boolean> {
  return (await env.R2_ARTIFACTS.head(`${projectPrefix(owner, id)}project.json`)) !== null;
}

export async function deleteProject(env: ProjectEnv, owner: string, id: string): Promise<void> {
  for (;;) {
    const { objects } = await env.R2_ARTIFACTS.list({ prefix: projectPrefix(owner, id) });
    if (objects.length === 0) return;
    await env.R2_ARTIFACTS.delete(objects.map(({ key }) => key));
  }
}

/** Opens each pack once, and one at a time. */
export async function readEntries(
  env: ProjectEnv,
  prefix: string,
  entries: StoredEntry[],
  paths: string[],
): Promise<Map<string, Uint8Array>> {
  const wanted = new Set(paths);
  const found = new Map<string, Uint8Array>();
  const byPack = Map.groupBy(
    entries.filter(({ path }) => wanted.has(path)),
    ({ pack }) => pack,
  );
  for (const [pack, held] of byPack) {
    const files = await readPack(
      env.R2_ARTIFACTS,
      packKey(prefix, pack),
      new Set(held.map(({ path }) => path)),
    );
    for (const [path, bytes] of files) found.set(path, bytes);
  }
  return found;
}

/** It remembers the manifests that it reads, so make one for a piece of work and then drop it. */
export function projectStore(env: ProjectEnv, owner: string): ProjectStore {
  const manifests = new Map<string, StoredEntry[]>();

  async function manifest(id: string): Promise<StoredEntry[]> {
    const entries = manifests.get(id) ?? (await readManifest(env, projectPrefix(owner, id)));
    manifests.set(id, entries);
    return entries;
  }

  return {
    manifest,
    read: async (id, paths) =>
      readEntries(env, projectPrefix(owner, id), await manifest(id), paths),
    async layers(id) {
      const packs = new Set((await manifest(id)).map(({ pack }) => pack));
      // By name, which lays each of the "originals" over its blanked copy.
      return [...packs].sort().map((pack) => ({
        id: `${id}-${pack}`,
        key: packKey(projectPrefix(owner, id), pack),
      }));
    },
  };
}

/** A store that reads each set of paths once. Make one for a piece of work and then drop it. */
export function rememberingReads(store: ProjectStore): ProjectStore {
  const reads = new Map<string, Promise<Map<string, Uint8Array>>>();
  return {
    manifest: (id) => store.manifest(id),
    layers: (id) => store.layers(id),
    read(id, paths) {
      const key = JSON.stringify([id, paths]);
      const read = reads.get(key) ?? store.read(id, paths);
      reads.set(key, read);
      return read;
    },
  };
}

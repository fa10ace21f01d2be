import { bytesAfter } from "../core/patch/change-bytes.ts";
import { fileAt } from "../core/patch/paths.ts";
import type { Earlier } from "../core/record/event.ts";
import type { Project } from "../core/record/files.ts";
import type { ManifestEntry } from "./contract.ts";
import { inBatches } from "./packs.ts";
import { saveProject } from "./save.ts";
import type { SourceEntry } from "../core/upload/source.ts";
import { deleteProject, type ProjectEnv, projectStore } from "./store.ts";

/** Some files of a stored project, and all its links, as a source's entries. */
function* entriesOf(
  env: ProjectEnv,
  owner: string,
  project: Project,
  files: ManifestEntry[],
): Generator<SourceEntry> {
  for (const batch of inBatches(files)) {
    const paths = batch.map(({ path }) => path);
    let contents: Promise<Map<string, Uint8Array>> | undefined;
    for (const { path, bytes, executable } of batch) {
      const read = async (): Promise<Uint8Array> =>
        (await (contents ??= projectStore(env, owner).read(project.id, paths))).get(path) ??
        new Uint8Array();
      yield { path, kind: "file", bytes, executable, read };
    }
  }
  for (const [path, target] of Object.entries(project.links ?? {})) {
    const read = async (): Promise<Uint8Array> => new TextEncoder().encode(target);
    yield { path, kind: "symlink", bytes: target.length, executable: false, read };
  }
}

/** Stores the project as it is after a change, as a project of its own. */
export async function saveChanged(
  env: ProjectEnv,
  owner: string,
  project: Project,
  { change, before }: Earlier,
): Promise<Project> {
  const manifest = await projectStore(env, owner).manifest(project.id);
  const written = bytesAfter(change, before);
  const isExecutable = (path: string, was = false): boolean =>
    fileAt(change.executable ?? {}, path) ?? was;
  const kept = manifest
    .filter(({ path }) => !written.has(path) && !change.removed?.includes(path))
    .map((file) => ({ ...file, executable: isExecutable(file.path, file.executable) }));

  function* entries(): Generator<SourceEntry> {
    yield* entriesOf(env, owner, project, kept);
    for (const [path, bytes] of written) {
      const executable = isExecutable(path, manifest.find((old) => old.path === path)?.executable);
      yield { path, kind: "file", bytes: bytes.length, executable, read: async () => bytes };
    }
  }

  const { name, leftOut, dropped, testCommand } = project;
  const saved = await saveProject(env, owner, { origin: "git", entries, leftOut, dropped }, name);
  return { ...saved, testCommand };
}

/** Stores one project laid over another as a third, and deletes the one that was laid on top. */
export async function saveMerged(
  env: ProjectEnv,
  owner: string,
  base: Project,
  added: Project,
): Promise<Project> {
  const store = projectStore(env, owner);
  const [below, above] = await Promise.all([store.manifest(base.id), store.manifest(added.id)]);
  function* entries(): Generator<SourceEntry> {
    yield* entriesOf(env, owner, base, below);
    yield* entriesOf(env, owner, added, above);
  }
  const leftOut = [...base.leftOut, ...added.leftOut];
  const source = { origin: "git" as const, entries, leftOut, dropped: base.dropped };
  try {
    return await saveProject(env, owner, source, base.name);
  } finally {
    await deleteProject(env, owner, added.id);
  }
}

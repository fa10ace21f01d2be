import { bytesAfter } from "../core/patch/change-bytes.ts";
import { fileAt } from "../core/patch/paths.ts";
import type { Change, KnownFiles, Project } from "../core/record/files.ts";
import { inBatches } from "./packs.ts";
import { saveProject } from "./save.ts";
import type { SourceEntry } from "./sources/source.ts";
import { type ProjectEnv, projectStore } from "./store.ts";

/** Stores the project as it is after a change, as a project of its own. */
export async function saveChanged(
  env: ProjectEnv,
  owner: string,
  project: Project,
  { change, before }: { change: Change; before: KnownFiles },
): Promise<Project> {
  const store = projectStore(env, owner);
  const manifest = await store.manifest(project.id);
  const written = bytesAfter(change, before);
  const kept = manifest.filter(({ path }) => !written.has(path) && !change.removed?.includes(path));
  const isExecutable = (path: string, was = false): boolean =>
    fileAt(change.executable ?? {}, path) ?? was;

  function* entries(): Generator<SourceEntry> {
    for (const batch of inBatches(kept)) {
      const paths = batch.map(({ path }) => path);
      let contents: Promise<Map<string, Uint8Array>> | undefined;
      for (const { path, bytes, executable } of batch) {
        const read = async (): Promise<Uint8Array> =>
          (await (contents ??= store.read(project.id, paths))).get(path) ?? new Uint8Array();
        yield { path, kind: "file", bytes, executable: isExecutable(path, executable), read };
      }
    }
    for (const [path, bytes] of written) {
      const executable = isExecutable(path, manifest.find((old) => old.path === path)?.executable);
      yield { path, kind: "file", bytes: bytes.length, executable, read: async () => bytes };
    }
    for (const [path, target] of Object.entries(project.links ?? {})) {
      const read = async (): Promise<Uint8Array> => new TextEncoder().encode(target);
      yield { path, kind: "symlink", bytes: target.length, executable: false, read };
    }
  }

  const saved = await saveProject(env, owner, { origin: "git", entries }, project.name);
  return { ...saved, testCommand: project.testCommand, leftOut: project.leftOut };
}

import { decodeFile } from "../../core/patch/file-format.ts";
import type { Workspace } from "../../core/record/check.ts";
import type { Files } from "../../core/record/files.ts";
import type { ProjectStore } from "../../projects/contract.ts";
import type { Layer } from "../../sandbox/contract.ts";

/** A workspace as it is before any proposal: the stored project, with the case's files over it. */
export interface ProjectFiles {
  paths: string[];
  layers: Layer[];
  /** The text of those of the paths that exist, as a record would hold it. */
  read(paths: string[]): Promise<Files>;
}

export async function openProjectFiles(
  { projectId, files }: Workspace,
  store: ProjectStore,
): Promise<ProjectFiles> {
  const manifest = projectId ? await store.manifest(projectId) : [];
  return {
    paths: [...new Set([...manifest.map((entry) => entry.path), ...Object.keys(files)])].sort(),
    layers: projectId ? await store.layers(projectId) : [],
    async read(paths) {
      const stored = projectId && paths.length > 0 ? await store.read(projectId, paths) : null;
      const found: Files = {};
      for (const path of paths) {
        const bytes = stored?.get(path);
        const text = Object.hasOwn(files, path) ? files[path] : bytes && decode(bytes);
        if (text !== undefined) found[path] = text;
      }
      return found;
    },
  };
}

/** A binary file reads as empty, so that it still counts as existing. */
function decode(bytes: Uint8Array): string {
  return decodeFile(bytes)?.text ?? "";
}

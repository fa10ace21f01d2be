// A project as models and its git repository get it.
import type { Workspace } from "../core/record/check.ts";
import type { Files } from "../core/record/files.ts";
import { maskBytes } from "../core/secrets/mask-data.ts";
import type { Masker } from "../core/secrets/masker.ts";
import type { ProjectStore } from "./contract.ts";
import { WorkspaceFiles } from "./workspace-files.ts";

/**
 * What makes a workspace the masked tree, when it is laid over the real one. A binary or large file
 * that holds a secret is empty there.
 */
export async function maskedOverlay(
  store: ProjectStore,
  workspace: Workspace,
  masker: Masker,
): Promise<Files> {
  const holders = workspace.secrets?.flatMap(({ paths }) => paths) ?? [];
  const wanted = new Set([...holders, ...Object.keys(workspace.files)]);
  const overlay: Files = {};
  const files = new WorkspaceFiles(store, workspace);
  const unread = wanted.intersection(await files.sizes());
  for await (const [path, text] of files.scan((path) => wanted.has(path))) {
    unread.delete(path);
    const masked = masker.file(path, text);
    if (masked !== text) overlay[path] = masked;
  }
  for (const path of unread) if (masker.hasSecretIn(path)) overlay[path] = "";
  return overlay;
}

/** For reading only: its `layers` still hold the real bytes. */
export function maskedStore(store: ProjectStore, masker: Masker): ProjectStore {
  return {
    ...store,
    async read(projectId, paths) {
      const files = [...(await store.read(projectId, paths))];
      return new Map(files.map(([path, bytes]) => [path, maskBytes(masker, path, bytes)]));
    },
  };
}

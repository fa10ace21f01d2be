import type { SpecOf } from "../../core/record/check.ts";
import type { Project } from "../../core/record/files.ts";
import type { ProjectStore } from "../../projects/contract.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";

/** The command uploads a project for each case, and each case opens other files of it. Neither changes the run. */
export async function baselineIdentity(
  { workspace }: SpecOf<"baseline">,
  project: Project,
  store: ProjectStore,
): Promise<unknown> {
  const { files, formats, language, testCommand, packages, limits, environment } = workspace;
  const stored = await new WorkspaceFiles(store, { ...workspace, files: {} }).read(
    Object.keys(files),
  );
  const own = Object.entries(files)
    .filter(([path, text]) => stored[path] !== text)
    .map(([path, text]) => [path, text, formats?.[path]]);
  const tree = (await store.manifest(project.id)).map(({ path, hash, executable }) => [
    path,
    hash,
    executable,
  ]);
  return [tree, project.links, own, language, testCommand, packages, limits, environment];
}

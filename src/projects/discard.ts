import { forgetLayers, type SandboxEnv } from "../sandbox/for-owner.ts";
import { deleteProject, hasProject, type ProjectEnv, projectStore } from "./store.ts";

/** Deletes a project that may have been run, and so the sandbox's unpacked copy too. */
export async function discardProject(
  env: ProjectEnv & SandboxEnv,
  owner: string,
  id: string,
): Promise<void> {
  const layers = (await hasProject(env, owner, id))
    ? await projectStore(env, owner).layers(id)
    : [];
  await forgetLayers(env, owner, layers);
  await deleteProject(env, owner, id);
}

import type { Env } from "../server/env.ts";
import { forgetLayers } from "../sandbox/for-owner.ts";
import { deleteProject, hasProject, projectStore } from "./store.ts";

/** Deletes a project that may have been run, and so the sandbox's unpacked copy too. */
export async function discardProject(env: Env, owner: string, id: string): Promise<void> {
  const layers = (await hasProject(env, owner, id))
    ? await projectStore(env, owner).layers(id)
    : [];
  await forgetLayers(env, owner, layers);
  await deleteProject(env, owner, id);
}

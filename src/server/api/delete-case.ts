import { getAgentByName } from "agents";
import { orchestratorOf } from "../../checks/queue/addresses.ts";
import type { Env } from "../env.ts";
import { discardProject } from "../../projects/discard.ts";
import { deleteMirror } from "../../projects/mirror.ts";
import { audit } from "../storage/audit-log.ts";
import { forgetCase } from "../storage/history.ts";
import { findCase } from "../storage/history-lists.ts";
import { deleteSharesOf } from "../storage/shares.ts";
import { ownCase } from "./own-case.ts";

/** The history's line goes after the record, so that an interrupted deletion can be repeated. */
export async function deleteCase(env: Env, owner: string, id: string): Promise<void> {
  const isListed = (await findCase(env, owner, id)) !== undefined;
  const jury = isListed ? await getAgentByName(env.JURY, id) : await ownCase(env, owner, id);

  await deleteSharesOf(env, owner, id);
  await jury.erase();
  await (await orchestratorOf(env, owner)).forget(id);
  await deleteMirror(env, id);
  const unusedProjectId = await forgetCase(env, owner, id);
  if (unusedProjectId) await discardProject(env, owner, unusedProjectId);
  await audit(env, owner, "case.deleted", id);
}

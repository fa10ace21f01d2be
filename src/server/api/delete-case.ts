import { orchestratorOf, type QueueEnv } from "../../checks/queue/addresses.ts";
import { type JuryEnv, juryOf } from "../../jury/addresses.ts";
import { discardProject } from "../../projects/discard.ts";
import { deleteMirror, type MirrorEnv } from "../../projects/mirror.ts";
import { audit } from "../storage/audit-log.ts";
import type { DatabaseEnv } from "../storage/database.ts";
import { forgetCase } from "../storage/history.ts";
import { findCase } from "../storage/history-lists.ts";
import { deleteSharesOf } from "../storage/shares.ts";
import { ownCase } from "./own-case.ts";

export type DeletionEnv = DatabaseEnv & JuryEnv & MirrorEnv & QueueEnv;

/** The history's line goes after the record, so that an interrupted deletion can be repeated. */
export async function deleteCase(env: DeletionEnv, owner: string, id: string): Promise<void> {
  const isListed = (await findCase(env, owner, id)) !== undefined;
  const jury = isListed ? await juryOf(env, id) : await ownCase(env, owner, id);

  await deleteSharesOf(env, owner, id);
  await jury.erase();
  await (await orchestratorOf(env, owner)).forget(id);
  await deleteMirror(env, id);
  const unusedProjectId = await forgetCase(env, owner, id);
  if (unusedProjectId) await discardProject(env, owner, unusedProjectId);
  await audit(env, owner, "case.deleted", id);
}

import { getAgentByName } from "agents";
import type { Jury } from "../../../agents/jury.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Env } from "../env.ts";
import { isId } from "../../ids.ts";

/** The way to a Jury for its owner. Another's case is answered like one that does not exist. */
export async function ownCase(
  env: Env,
  owner: string,
  id: string,
): Promise<DurableObjectStub<Jury>> {
  if (isId("case", id)) {
    const jury = await getAgentByName(env.JURY, id);
    if ((await jury.ownerOf()) === owner) return jury;
  }
  throw unknownCase();
}

export function unknownCase(): Refusal {
  const message = "No such case: it may have been deleted. GET /api/cases lists yours.";
  return new Refusal("case_not_found", message, 404);
}

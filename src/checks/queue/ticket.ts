import { hashText } from "../../core/hash.ts";
import type { CheckSpec } from "../../core/record/check.ts";
import { getProject, projectStore } from "../../projects/store.ts";
import { checkType } from "../check-types.ts";
import type { QueueEnv } from "./addresses.ts";
import { storeSpec } from "./files.ts";
import type { Ticket } from "./messages.ts";

/** A project that has gone is for the check itself to report. */
async function identityOf(
  env: QueueEnv,
  owner: string,
  spec: CheckSpec,
): Promise<string | undefined> {
  const { cache } = checkType(spec.type);
  const { projectId } = spec.workspace;
  if (!cache?.identity || !projectId) return undefined;
  const project = await getProject(env, owner, projectId).catch(() => undefined);
  return (
    project &&
    JSON.stringify([spec.type, await cache.identity(spec, project, projectStore(env, owner))])
  );
}

/** Puts a spec in R2, and gives the ticket by which it travels. */
export async function issueTicket(
  env: QueueEnv,
  address: Pick<Ticket, "owner" | "caseId" | "checkId" | "isTask" | "lane">,
  spec: CheckSpec,
): Promise<Ticket> {
  const json = JSON.stringify(spec);
  const type = checkType(spec.type);
  const usesCache = type.cache !== undefined && !type.cache.isBypassed?.(spec);
  // A project's own environment can change under the same spec, unless it is stamped.
  const { environment } = spec.workspace;
  const isBorrowed = environment !== undefined && environment.stamp === undefined;
  const ticket: Ticket = {
    ...address,
    type: spec.type,
    specHash: hashText((await identityOf(env, address.owner, spec)) ?? json),
    agent: type.agent(spec),
    cacheable: usesCache && !isBorrowed,
  };
  await storeSpec(env, ticket, json);
  return ticket;
}

import { hashText } from "../../core/hash.ts";
import type { CheckSpec } from "../../core/record/check.ts";
import { checkType } from "../check-types.ts";
import type { QueueEnv } from "./addresses.ts";
import { storeSpec } from "./files.ts";
import type { Ticket } from "./messages.ts";

/** Puts a spec in R2, and gives the ticket by which it travels. */
export async function issueTicket(
  env: QueueEnv,
  address: Pick<Ticket, "owner" | "caseId" | "checkId" | "isTask" | "lane">,
  spec: CheckSpec,
): Promise<Ticket> {
  const json = JSON.stringify(spec);
  const type = checkType(spec.type);
  const usesCache = type.cache !== undefined && !type.cache.isBypassed?.(spec);
  // A project's own environment can change under the same spec.
  const isBorrowed = "environment" in spec.workspace && spec.workspace.environment !== undefined;
  const ticket: Ticket = {
    ...address,
    type: spec.type,
    specHash: hashText(json),
    agent: type.agent(spec),
    cacheable: usesCache && !isBorrowed,
  };
  await storeSpec(env, ticket, json);
  return ticket;
}

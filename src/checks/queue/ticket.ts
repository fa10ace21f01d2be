import { hashText } from "../../core/hash.ts";
import type { CheckSpec } from "../../core/record/check.ts";
import type { QueueEnv } from "./addresses.ts";
import { storeSpec } from "./files.ts";
import type { CheckAgentBinding, Ticket } from "./messages.ts";

/** Puts a spec in R2, and gives the ticket by which it travels. */
export async function issueTicket(
  env: QueueEnv,
  address: Pick<Ticket, "owner" | "caseId" | "checkId" | "isTask" | "lane">,
  spec: CheckSpec,
): Promise<Ticket> {
  const json = JSON.stringify(spec);
  const isRerun = spec.type === "reproduce" || (spec.type === "validate" && spec.fresh);
  // A project's own environment can change under the same spec.
  const isBorrowed = "environment" in spec.workspace && spec.workspace.environment !== undefined;
  const ticket: Ticket = {
    ...address,
    type: spec.type,
    specHash: hashText(json),
    agent: agentFor(spec),
    cacheable: !isRerun && !isBorrowed,
  };
  await storeSpec(env, ticket, json);
  return ticket;
}

function agentFor(spec: CheckSpec): CheckAgentBinding {
  if (spec.type === "reproduce") return "AGENT_ERROR_RECREATION";
  if (spec.type === "validate" && !spec.baseline) return "AGENT_SOLUTION_VALIDATION";
  return "AGENT_TESTING";
}

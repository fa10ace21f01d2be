import { orchestratorOf, type QueueEnv } from "../../checks/queue/addresses.ts";
import { TASK_CHECK_ID } from "../../checks/queue/check-store.ts";
import { issueTicket } from "../../checks/queue/ticket.ts";
import type { Accepted } from "../../core/api/tasks.ts";
import { audit } from "../storage/audit-log.ts";
import type { DatabaseEnv } from "../storage/database.ts";
import type { Plan } from "./plan.ts";
import { specOf } from "./spec.ts";

/** Once this resolves, the tasks survive a crash. */
export async function acceptTasks(
  env: DatabaseEnv & QueueEnv,
  owner: string,
  plan: Plan,
): Promise<Accepted> {
  const lane = plan.tasks[0]?.id ?? owner;
  // Any refusal comes before anything is stored.
  const specified = await Promise.all(
    plan.tasks.map(async (task) => ({ ...task, spec: await specOf(env, owner, task.request) })),
  );
  const ticketed = await Promise.all(
    specified.map(async ({ id, request, after, spec }) => {
      const address = { owner, caseId: id, checkId: TASK_CHECK_ID, isTask: true, lane };
      const requirements = "requirements" in request ? request.requirements : undefined;
      const task = { type: request.type, after, requirements };
      return { ticket: await issueTicket(env, address, spec), task };
    }),
  );
  await (await orchestratorOf(env, owner)).accept(ticketed);
  await audit(env, owner, "tasks.accepted", plan.tasks.map((task) => task.id).join(" "));
  return plan.answer;
}

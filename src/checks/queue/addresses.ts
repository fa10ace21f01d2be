import { getAgentByName } from "agents";
import type { CheckAgent } from "../../../agents/check-agent.ts";
import type { TaskOrchestrator } from "../../../agents/task-orchestrator.ts";
import type { Env } from "../../server/env.ts";
import type { CheckAgentBinding } from "./messages.ts";

export function orchestratorOf(
  env: Env,
  owner: string,
): Promise<DurableObjectStub<TaskOrchestrator>> {
  return getAgentByName(env.TASK_ORCHESTRATOR, owner);
}

export function checkAgentOf(
  env: Env,
  owner: string,
  binding: CheckAgentBinding,
): Promise<DurableObjectStub<CheckAgent>> {
  return getAgentByName<Env, CheckAgent>(env[binding], owner);
}

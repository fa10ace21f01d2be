import { env as bindings } from "cloudflare:workers";
import { relayThrough } from "./config/outside.ts";
import { app } from "./server/api/app.ts";
import { consume } from "./server/queue-consumer.ts";
import type { CheckMessage } from "./checks/queue/messages.ts";
import type { Env } from "./server/env.ts";
import { auditRuns } from "./server/operations/run-log.ts";

export { Account } from "../agents/account.ts";
export { ErrorRecreationAgent } from "../agents/error-recreation-agent.ts";
export { Juror } from "../agents/juror.ts";
export { Jury } from "../agents/jury.ts";
export { Monitor } from "../agents/monitor.ts";
export { Sandbox } from "../agents/sandbox.ts";
export { SolutionValidationAgent } from "../agents/solution-validation-agent.ts";
export { TaskOrchestrator } from "../agents/task-orchestrator.ts";
export { TestingAgent } from "../agents/testing-agent.ts";
export {
  ErrorWorkflow,
  TestingWorkflow,
  ValidationWorkflow,
} from "./checks/queue/workflows.ts";

relayThrough(bindings as Env);

export default {
  fetch: app.fetch,
  queue(batch, env, context) {
    context.waitUntil(auditRuns(env, batch));
    return consume(batch, env);
  },
} satisfies ExportedHandler<Env, CheckMessage>;

import { app } from "./api/app.ts";
import { consume } from "./checks/transport/consumer.ts";
import type { CheckMessage } from "./checks/transport/messages.ts";
import type { Env } from "./env.ts";
import { auditRuns } from "./operations/run-log.ts";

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
} from "./checks/transport/workflows.ts";

export default {
  fetch: app.fetch,
  queue(batch, env, context) {
    context.waitUntil(auditRuns(env, batch));
    return consume(batch, env);
  },
} satisfies ExportedHandler<Env, CheckMessage>;

import type { Account } from "../../agents/account.ts";
import type { ErrorRecreationAgent } from "../../agents/error-recreation-agent.ts";
import type { Juror } from "../../agents/juror.ts";
import type { Jury } from "../../agents/jury.ts";
import type { Monitor } from "../../agents/monitor.ts";
import type { Sandbox } from "../../agents/sandbox.ts";
import type { SolutionValidationAgent } from "../../agents/solution-validation-agent.ts";
import type { TaskOrchestrator } from "../../agents/task-orchestrator.ts";
import type { TestingAgent } from "../../agents/testing-agent.ts";
import type { ModelVariables } from "../config/model-variables.ts";
import type { ServerVariables } from "../config/variables.ts";

/** The bindings of wrangler.jsonc, and the settings. */
export interface Env extends ModelVariables, ServerVariables {
  JURY: DurableObjectNamespace<Jury>;
  JUROR: DurableObjectNamespace<Juror>;
  TASK_ORCHESTRATOR: DurableObjectNamespace<TaskOrchestrator>;
  AGENT_ERROR_RECREATION: DurableObjectNamespace<ErrorRecreationAgent>;
  AGENT_SOLUTION_VALIDATION: DurableObjectNamespace<SolutionValidationAgent>;
  AGENT_TESTING: DurableObjectNamespace<TestingAgent>;
  SANDBOX: DurableObjectNamespace<Sandbox>;
  ACCOUNT: DurableObjectNamespace<Account>;
  MONITOR: DurableObjectNamespace<Monitor>;
  ERROR_WORKFLOW: Workflow;
  VALIDATION_WORKFLOW: Workflow;
  TESTING_WORKFLOW: Workflow;
  TASK_QUEUE: Queue;
  RESULT_QUEUE: Queue;
  R2_ARTIFACTS: R2Bucket;
  KV_STATE: KVNamespace;
  D1_METRICS: D1Database;
  ASSETS: Fetcher;
  /** Unusable on a laptop: choose it by `JURY_MODEL`, never by its presence. */
  AI: Ai;
  ARTIFACTS?: Artifacts;

  /** The Node host, with no trailing slash. Set everywhere but on Cloudflare. */
  JURY_HOST_URL?: string;
  JURY_HOST_SECRET?: string;
  /** Set by `serve --host`: the Node host is there, but loopback grants nothing. */
  JURY_TEAM?: string;
  /** Encrypts the providers' keys in D1. */
  JURY_SECRET?: string;
  /** The SHA-256 of the operator's first key. */
  JURY_OPERATOR_KEY_HASH?: string;
}

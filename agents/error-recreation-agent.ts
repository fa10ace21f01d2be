import { CheckAgent } from "./check-agent.ts";

/** Does the reported failure occur? Runs the `reproduce` checks. */
export class ErrorRecreationAgent extends CheckAgent {
  protected readonly binding = "AGENT_ERROR_RECREATION";
}

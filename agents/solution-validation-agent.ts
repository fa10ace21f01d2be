import { CheckAgent } from "./check-agent.ts";

/** Does a proposal meet its tests? Runs the `validate` checks that need no project's suite. */
export class SolutionValidationAgent extends CheckAgent {
  protected readonly binding = "AGENT_SOLUTION_VALIDATION";
}

import { CheckAgent } from "./check-agent.ts";

/** Runs a project's suite against its baseline, and searches for separating inputs and for code. */
export class TestingAgent extends CheckAgent {
  protected readonly binding = "AGENT_TESTING";
}

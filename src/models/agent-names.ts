import type { CodingAgent } from "../core/api/agents.ts";
import type { Fault } from "../core/record/fault.ts";

/** `JURY_AGENT_MY_BOT` defines `my-bot`, which may also be written `my_bot`. */
export function plainAgentName(name: string): string {
  return name.toLowerCase().replaceAll("_", "-");
}

export function whyNotAtHand(name: string, agents: CodingAgent[]): Fault | undefined {
  const agent = agents.find(({ model }) => model === `agent:${plainAgentName(name)}`);
  if (agent?.installed) return undefined;
  if (agent) {
    return {
      code: "agent_missing",
      message: `${agent.title} is not installed.`,
      remedy: agent.remedy ?? "",
    };
  }
  const variable = `JURY_AGENT_${name.toUpperCase().replaceAll(/\W/g, "_")}`;
  return {
    code: "unknown_agent",
    message: `There is no agent named ${name}.`,
    remedy: `Choose one of ${agents.map(({ model }) => model).join(", ")}, or set ${variable} to its command and start Code Jury again.`,
  };
}

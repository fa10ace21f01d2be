import { z } from "zod";

export const CodingAgent = z.object({
  model: z.string().describe("Its name for `JURY_MODEL` or Settings, such as `agent:codex`."),
  title: z.string().describe("Its name for people."),
  installed: z.boolean().describe("Its command was found. It has not been started."),
  remedy: z.string().optional().describe("How to install it, where it is not."),
});
export type CodingAgent = z.infer<typeof CodingAgent>;

/** The answer to `GET /api/settings/agents`. */
export const CodingAgents = z.object({
  agents: z.array(CodingAgent),
  refusal: z.string().optional().describe("Why this server seats no agent, if it does not."),
});
export type CodingAgents = z.infer<typeof CodingAgents>;

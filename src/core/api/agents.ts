import { z } from "zod";

export const CodingAgent = z.object({
  /** Its name for `JURY_MODEL` or Settings, such as `agent:codex`. */
  model: z.string(),
  /** Its name for people. */
  title: z.string(),
  /** Its command was found. It has not been started. */
  installed: z.boolean(),
  /** How to install it, where it is not. */
  remedy: z.string().optional(),
});
export type CodingAgent = z.infer<typeof CodingAgent>;

/** The answer to `GET /api/settings/agents`. */
export const CodingAgents = z.object({
  agents: z.array(CodingAgent),
  /** Why this server seats no agent, if it does not. */
  refusal: z.string().optional(),
});
export type CodingAgents = z.infer<typeof CodingAgents>;

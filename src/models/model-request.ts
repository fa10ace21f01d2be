import type { ToolSet } from "ai";
import type { AgentWork } from "./agent-contract.ts";
import type { OnDelta } from "./live-text.ts";
import type { Prompt } from "./prompt.ts";

export interface ModelRequest {
  /** `provider:model`. */
  model: string;
  prompt: Prompt;
  role: string;
  seat: string;
  turn: string;
  tools?: ToolSet;
  /** For a coding agent in a case. */
  work?: AgentWork;
  signal: AbortSignal;
  onDelta: OnDelta;
}

import type { Config } from "../config/variables.ts";
import { CodingAgents } from "../core/api/agents.ts";
import { jsonLines } from "../core/json-lines.ts";
import type { Heard } from "../core/turns/turn-type.ts";
import { logFailure } from "../log.ts";
import type { AgentFrame, AgentTurn, AgentWork } from "./agent-contract.ts";
import { ModelFailure } from "./model-failure.ts";
import type { ModelRequest } from "./model-request.ts";
import { type Target, whyNoAgents } from "./target.ts";

/** An agent is silent while one of its own commands runs. */
const STALL_SECONDS = 300;
const OUTSIDE_A_CASE: AgentWork = { caseId: "", allowance: { seconds: 120, tokens: 1e6 } };

function callHost(env: Config, path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { authorization: `Bearer ${env.JURY_HOST_SECRET}` };
  return fetch(`${env.JURY_HOST_URL}/agents${path}`, { ...init, headers });
}

/** One reply of a coding agent's, which the Node host runs. Throws as `speakTo` does. */
export async function speakToAgent(
  env: Config,
  { name }: Target,
  call: ModelRequest,
): Promise<Heard> {
  const { prompt, signal } = call;
  const examples = (prompt.preamble ?? []).map(({ content }) => content);
  const turn: AgentTurn = {
    ...(call.work ?? OUTSIDE_A_CASE),
    agent: name,
    seat: call.seat,
    prompt: { shared: [...examples, prompt.shared].join("\n\n"), own: prompt.own },
    stallSeconds: Number(env.JURY_STALL_SECONDS) || STALL_SECONDS,
  };
  const { body } = await callHost(env, "/turn", {
    method: "POST",
    body: JSON.stringify(turn),
    signal,
  });
  for await (const frame of jsonLines<AgentFrame>(body as ReadableStream<Uint8Array>)) {
    if ("reply" in frame) return frame.reply;
    if ("fault" in frame) throw new ModelFailure(frame.fault);
    call.onDelta(frame.delta);
  }
  signal.throwIfAborted();
  throw new Error("The host ended an agent's turn with no reply.");
}

/** It starts none of them. */
export async function listAgents(env: Config): Promise<CodingAgents> {
  const refusal = whyNoAgents(env);
  if (refusal) return { agents: [], refusal };
  return CodingAgents.parse(await (await callHost(env, "")).json());
}

/** Ends every agent of a case, with all that they started. It never rejects. */
export async function dismissAgents(env: Config, caseId: string): Promise<void> {
  if (whyNoAgents(env)) return;
  await callHost(env, `/${caseId}`, { method: "DELETE" }).catch((error: unknown) =>
    logFailure("ending a case's agents", error, { caseId }),
  );
}

import type { Reply } from "../../../src/core/record/debate.ts";
import type { Fault } from "../../../src/core/record/fault.ts";
import type { ModelEnv } from "../../../src/models/language-model.ts";
import { ModelFailure } from "../../../src/models/model-failure.ts";
import type { Prompt } from "../../../src/models/prompt.ts";
import type { ModelRequest } from "../../../src/models/model-request.ts";
import { speakTo } from "../../../src/models/speak.ts";
import { targetFor } from "../../../src/models/target.ts";

export type Overrides = Partial<Omit<ModelRequest, "prompt">> & {
  prompt?: Partial<Prompt>;
  retry?: boolean;
};

export function speech(model: string, { prompt, ...rest }: Overrides = {}): ModelRequest {
  const usual = {
    shared: "The task.",
    own: "Your turn.",
    maxOutputTokens: 50,
    temperature: 0,
    seed: 7,
  };
  return {
    model,
    prompt: { ...usual, ...prompt },
    role: "developer",
    seat: "developer-2",
    turn: "propose",
    signal: new AbortController().signal,
    onDelta: () => {},
    ...rest,
  };
}

/** `speak`, for an owner with no settings. */
export async function ask(
  bindings: object,
  model: string,
  overrides: Overrides = {},
): Promise<Reply> {
  const env = bindings as ModelEnv;
  const retry = overrides.retry ?? true;
  return speakTo(env, targetFor(env, model), speech(model, overrides), { retry });
}

export async function faultOf(reply: Promise<unknown>): Promise<Fault> {
  const outcome = await reply.catch((error: unknown) => error);
  if (outcome instanceof ModelFailure) return outcome.fault;
  throw new Error(`Expected a ModelFailure, and got ${JSON.stringify(outcome)}`, {
    cause: outcome,
  });
}

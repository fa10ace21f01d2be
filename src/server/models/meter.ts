import { accountOf } from "../access/limits.ts";
import { settingsOf } from "../../config/mode.ts";
import type { Spend } from "../access/spend-log.ts";
import type { Reply } from "../../core/record/debate.ts";
import type { Env } from "../env.ts";
import { logFailure } from "../../log.ts";
import { ModelFailure } from "../../models/model-failure.ts";
import type { Speech } from "../../models/speak.ts";

const CHARACTERS_A_TOKEN = 4;

/** Makes a model call within the owner's daily limits, and charges it to them. */
export async function metered(
  env: Env,
  owner: string,
  speech: Speech,
  call: (speech: Speech) => Promise<Reply>,
): Promise<Reply> {
  const { JURY_DAILY_TOKENS, JURY_DAILY_USD } = settingsOf(env);
  if (typeof (JURY_DAILY_TOKENS ?? JURY_DAILY_USD) === "number") {
    const reached = await accountOf(env, owner).overspent();
    if (reached) {
      throw new ModelFailure({
        code: reached.code,
        message: reached.message,
        remedy: reached.remedy,
      });
    }
  }

  let written = 0;
  const onDelta: Speech["onDelta"] = (delta) => {
    written += delta.text.length;
    speech.onDelta(delta);
  };
  const estimate = (): number =>
    Math.ceil(
      (speech.prompt.shared.length + speech.prompt.own.length + written) / CHARACTERS_A_TOKEN,
    );
  try {
    const reply = await call({ ...speech, onDelta });
    const { inputTokens, outputTokens, costUsd = 0 } = reply.usage;
    await charge(env, owner, { tokens: inputTokens + outputTokens || estimate(), costUsd });
    return reply;
  } catch (error) {
    // A reply that was stopped or cut reports no usage, and is paid for all the same.
    const wasServed = written > 0 || speech.signal.aborted;
    if (wasServed) await charge(env, owner, { tokens: estimate(), costUsd: 0 });
    throw error;
  }
}

async function charge(env: Env, owner: string, spend: Spend): Promise<void> {
  try {
    await accountOf(env, owner).charge(spend);
  } catch (error) {
    logFailure("charging a model call", error, { owner });
  }
}

import { settingsOf } from "../../config/mode.ts";
import type { ModelEnv } from "../../models/language-model.ts";
import { ModelFailure } from "../../models/model-failure.ts";
import { targetFor } from "../../models/target.ts";
import { type AccountEnv, accountOf } from "../access/account.ts";
import type { Spend } from "../access/spend-log.ts";
import type { Heard } from "../../core/turns/turn-type.ts";
import { logFailure } from "../../log.ts";
import type { ModelRequest } from "../../models/model-request.ts";
import { speakTo } from "../../models/speak.ts";
import type { DatabaseEnv } from "../storage/database.ts";
import { lastKnownSettings } from "../storage/settings.ts";

const CHARACTERS_A_TOKEN = 4;

/** One juror's reply, by the owner's settings and within their limits. */
export async function speak(
  env: AccountEnv & DatabaseEnv & ModelEnv,
  owner: string,
  call: ModelRequest,
): Promise<Heard> {
  const { providers } = await lastKnownSettings(env, owner);
  const target = targetFor(env, call.model, providers);
  return metered(env, owner, call, (counted) => speakTo(env, target, counted, { retry: true }));
}

/** Makes a model call within the owner's daily limits, and charges it to them. */
export async function metered(
  env: AccountEnv,
  owner: string,
  call: ModelRequest,
  send: (call: ModelRequest) => Promise<Heard>,
): Promise<Heard> {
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
  const onDelta: ModelRequest["onDelta"] = (delta) => {
    written += delta.text.length;
    call.onDelta(delta);
  };
  const estimate = (): number =>
    Math.ceil((call.prompt.shared.length + call.prompt.own.length + written) / CHARACTERS_A_TOKEN);
  try {
    const reply = await send({ ...call, onDelta });
    const { inputTokens, outputTokens, costUsd = 0 } = reply.usage;
    await charge(env, owner, { tokens: inputTokens + outputTokens || estimate(), costUsd });
    return reply;
  } catch (error) {
    // A reply that was stopped or cut reports no usage, and is paid for all the same.
    const wasServed = written > 0 || call.signal.aborted;
    if (wasServed) await charge(env, owner, { tokens: estimate(), costUsd: 0 });
    throw error;
  }
}

async function charge(env: AccountEnv, owner: string, spend: Spend): Promise<void> {
  try {
    await accountOf(env, owner).charge(spend);
  } catch (error) {
    logFailure("charging a model call", error, { owner });
  }
}

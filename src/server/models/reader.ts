import { isAgent } from "../../core/case/agent-seats.ts";
import { addUsage } from "../../core/case/fold.ts";
import type { Usage } from "../../core/record/debate.ts";
import type { Reader } from "../../jury/read-turn.ts";
import type { ModelEnv } from "../../models/language-model.ts";
import { ModelFailure } from "../../models/model-failure.ts";
import { isEmbedded } from "../../models/model-name.ts";
import { isDownloading } from "../../models/readiness.ts";
import type { Roster } from "../../models/roster.ts";
import { speakTo } from "../../models/speak.ts";
import { targetFor } from "../../models/target.ts";
import type { AccountEnv } from "../access/account.ts";
import type { DatabaseEnv } from "../storage/database.ts";
import { lastKnownSettings } from "../storage/settings.ts";
import { metered } from "./meter.ts";

/** A person is waiting. The embedded model may first have to load, and an agent to start. */
const PATIENCE_MS = { remote: 30_000, local: 120_000 };

/** The architect's model, for one message. A model that fails leaves the message to its structure. */
export function readerFor(
  env: AccountEnv & DatabaseEnv & ModelEnv,
  owner: string,
  roster: Roster,
): Reader | undefined {
  const [architect] = roster.models.architect;
  if (!architect) return undefined;
  const { model } = architect;
  let spent: Usage | undefined;
  let deadline: AbortSignal | undefined;
  return {
    ...architect,
    usage: () => spent,
    async ask(prompt) {
      if (await isDownloading(env, model)) return undefined;
      const signal = (deadline ??= AbortSignal.timeout(
        PATIENCE_MS[isEmbedded(model) || isAgent(model) ? "local" : "remote"],
      ));
      const call = { model, prompt, role: "architect", seat: "architect-1", turn: "read", signal };
      try {
        const target = targetFor(env, model, (await lastKnownSettings(env, owner)).providers);
        const reply = await metered(env, owner, { ...call, onDelta: () => {} }, (counted) =>
          speakTo(env, target, counted, { retry: false }),
        );
        spent = spent ? addUsage(spent, reply.usage) : reply.usage;
        return reply;
      } catch (error) {
        if (error instanceof ModelFailure || signal.aborted) return undefined;
        throw error;
      }
    },
  };
}

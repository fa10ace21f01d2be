import { tool } from "ai";
import { z } from "zod";
import { isLaptop } from "../../config/mode.ts";
import type { Config } from "../../config/variables.ts";
import type { ConnectionResult, OllamaOffer } from "../../core/api/settings.ts";
import type { ModelEnv } from "../../models/language-model.ts";
import { ModelFailure } from "../../models/model-failure.ts";
import type { StoredSettings } from "../../models/stored-settings.ts";
import { connectionTo } from "../../models/connection.ts";
import type { AccountEnv } from "../access/account.ts";
import { metered } from "./meter.ts";
import { isSmall, modelsIn } from "../../models/model-name.ts";
import { modelsReady } from "../../models/readiness.ts";
import { speakTo } from "../../models/speak.ts";
import { targetFor } from "../../models/target.ts";
import { refusesTools } from "../../models/terms.ts";
import { fetchOutside } from "../../config/outside.ts";

const TEST_SECONDS = 60;

const PROMPT = { shared: "", own: "Say OK.", maxOutputTokens: 16, temperature: 0, seed: 1 };

const WAIT = tool({
  description: "Does nothing.",
  inputSchema: z.object({}),
  execute: () => "Done.",
});

/** Makes one tiny call to each model of the list, with no retry, since a person is waiting. */
export async function testConnection(
  env: AccountEnv & ModelEnv,
  owner: string,
  list: string,
  providers: StoredSettings["providers"],
): Promise<ConnectionResult> {
  const models = modelsIn(list);
  if (models.length === 0) return failed("no_model", "There is no model to test.", "Name one.");
  if (!(await modelsReady(env, models))) {
    const message = "The embedded model is still being fetched or loaded.";
    return failed("model_not_ready", message, "Test it again when it is ready.");
  }
  const results = await Promise.all(models.map((model) => testOne(env, owner, model, providers)));
  const at = results.findIndex(({ ok }) => !ok);
  const failure = results[at];
  if (failure && !failure.ok) {
    const { code, message, remedy } = failure.fault;
    return models.length > 1 ? failed(code, `${models[at]}: ${message}`, remedy) : failure;
  }
  const passed = results.filter((result) => result.ok);
  const note = passed.flatMap((result) => result.note ?? []).join(" ") || undefined;
  return { ok: true, ms: Math.max(...passed.map(({ ms }) => ms)), note };
}

async function testOne(
  env: AccountEnv & ModelEnv,
  owner: string,
  model: string,
  providers: StoredSettings["providers"],
): Promise<ConnectionResult> {
  const signal = AbortSignal.timeout(TEST_SECONDS * 1000);
  // In a project it is offered tools, so the test offers one too.
  const tools = isSmall(model) ? undefined : { wait: WAIT };
  const call = {
    model,
    prompt: PROMPT,
    role: "settings",
    seat: "settings",
    turn: "test",
    tools,
    signal,
  };
  try {
    const target = targetFor(env, model, providers);
    const { ms } = await metered(env, owner, { ...call, onDelta: () => {} }, (counted) =>
      speakTo(env, target, counted, { retry: false }),
    );
    const note = `${model} takes no tools, so in a project it sees only the files that the jury picks. A model or a server option with tool calling lets it read the rest.`;
    return { ok: true, ms, ...(refusesTools(target) && { note }) };
  } catch (error) {
    if (error instanceof ModelFailure) return { ok: false, fault: error.fault };
    if (!signal.aborted) throw error;
    const message = `There was no answer in ${TEST_SECONDS} seconds.`;
    return failed("model_stalled", message, "If the model is still loading, test it again.");
  }
}

function failed(code: string, message: string, remedy: string): ConnectionResult {
  return { ok: false, fault: { code, message, remedy } };
}

const OllamaTags = z.object({
  models: z.array(
    z.object({
      name: z.string(),
      details: z.object({ family: z.string(), parameter_size: z.string() }).partial().optional(),
    }),
  ),
});

/** Asks only the one address that Ollama is set to have, and only on a laptop. */
export async function findOllama(env: Config, settings: StoredSettings): Promise<OllamaOffer> {
  const { baseUrl, key } = connectionTo("ollama", env, settings.providers.ollama);
  if (!isLaptop(env) || !baseUrl) return { found: false, models: [] };
  try {
    const response = await fetchOutside(`${baseUrl}/api/tags`, {
      headers: key ? { authorization: `Bearer ${key}` } : {},
      signal: AbortSignal.timeout(2000),
    });
    const models = OllamaTags.parse(await response.json())
      .models.filter(({ name, details }) => !/embed|bert/i.test(`${name} ${details?.family}`))
      .map(({ name, details }) => ({
        model: `ollama:${name}`,
        small: isSmall(details?.parameter_size ?? name),
      }));
    return { found: true, models };
  } catch {
    return { found: false, models: [] };
  }
}

import type { Env } from "../env.ts";
import type { StoredSettings } from "../storage/settings.ts";
import { connectionTo, PROVIDERS } from "./connection.ts";
import { ModelFailure } from "./model-failure.ts";
import { type ModelName, parseModel } from "./model-name.ts";

/** A model, with all that is needed to call it and to explain its failures. */
export interface Target extends ModelName {
  /** The subject of a sentence, such as "OpenAI". */
  label: string;
  /** Empty for Workers AI, which is a binding. */
  baseUrl: string;
  key?: string;
  /** Where the user sets the key, such as "in Settings, or as OPENAI_API_KEY". */
  keyPlace: string;
}

/** Throws a `ModelFailure` for whatever is seen to be missing without a call. */
export function targetFor(
  env: Env,
  model: string,
  stored: StoredSettings["providers"] = {},
): Target {
  const { provider, name } = parseModel(model);
  if (provider === "embedded") {
    if (!env.JURY_HOST_URL) throw elsewhere("The embedded model runs only on your own computer.");
    const host = { baseUrl: `${env.JURY_HOST_URL}/model`, key: env.JURY_HOST_SECRET };
    return { provider, name, label: "The embedded model", keyPlace: "by restarting", ...host };
  }
  if (provider === "workers-ai") {
    if (env.JURY_HOST_URL) throw elsewhere("Workers AI serves only a deployment on Cloudflare.");
    return { provider, name, label: "Workers AI", baseUrl: "", keyPlace: "" };
  }
  const { label, keyVariables, urlVariable, needsKey } = PROVIDERS[provider];
  const { baseUrl, key } = connectionTo(provider, env, stored[provider]);
  const keyPlace = `in Settings, or as ${keyVariables[0]}`;
  if (!baseUrl) {
    throw new ModelFailure({
      code: "missing_base_url",
      message: `${label} has no usable address.`,
      remedy: `Give one that starts with http:// or https:// in Settings, or as ${urlVariable}.`,
    });
  }
  if (needsKey && !key) {
    throw new ModelFailure({
      code: "missing_key",
      message: `There is no key for ${label} at ${new URL(baseUrl).host}.`,
      remedy: `Give one ${keyPlace}.`,
    });
  }
  return { provider, name, label, baseUrl, key, keyPlace };
}

function elsewhere(message: string): ModelFailure {
  const remedy = "Choose another provider in Settings or JURY_MODEL.";
  return new ModelFailure({ code: "provider_unavailable", message, remedy });
}

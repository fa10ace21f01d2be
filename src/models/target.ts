import { mayReach } from "../config/allow-list.ts";
import { isLaptop } from "../config/mode.ts";
import type { Config } from "../config/variables.ts";
import type { Fault } from "../core/record/fault.ts";
import { connectionTo, PROVIDERS } from "./connection.ts";
import { ModelFailure } from "./model-failure.ts";
import { type ModelName, modelsIn, parseModel } from "./model-name.ts";
import type { StoredSettings } from "./stored-settings.ts";

/** A model, with all that is needed to call it and to explain its failures. */
export interface Target extends ModelName {
  /** The subject of a sentence, such as "OpenAI". */
  label: string;
  /** Empty for an agent, and for Workers AI, which is a binding. */
  baseUrl: string;
  key?: string;
  /** Where the user sets the key, such as "in Settings, or as OPENAI_API_KEY". */
  whereToSetKey: string;
}

/** Throws a `ModelFailure` for whatever is seen to be missing without a call. */
export function targetFor(
  env: Config,
  model: string,
  stored: StoredSettings["providers"] = {},
): Target {
  const { provider, name } = parseModel(model);
  if (provider === "embedded") {
    if (!env.JURY_HOST_URL) throw elsewhere("The embedded model runs only on your own computer.");
    // Naming a model downloads it and loads it into the server's memory.
    if (!isLaptop(env) && !modelsIn(env.JURY_MODEL?.trim() || "embedded").includes(model)) {
      throw elsewhere("This server runs only the embedded model that its operator chose.");
    }
    const host = { baseUrl: `${env.JURY_HOST_URL}/model`, key: env.JURY_HOST_SECRET };
    return { provider, name, label: "The embedded model", whereToSetKey: "by restarting", ...host };
  }
  if (provider === "agent") {
    const refusal = whyNoAgents(env);
    if (refusal) throw elsewhere(refusal);
    return { provider, name, label: `The agent ${name}`, baseUrl: "", whereToSetKey: "" };
  }
  if (provider === "workers-ai") {
    if (env.JURY_HOST_URL) throw elsewhere("Workers AI serves only a deployment on Cloudflare.");
    return { provider, name, label: "Workers AI", baseUrl: "", whereToSetKey: "" };
  }
  const { label, keyVariables, urlVariable, needsKey } = PROVIDERS[provider];
  const { baseUrl, key } = connectionTo(provider, env, stored[provider]);
  const whereToSetKey = `in Settings, or as ${keyVariables[0]}`;
  if (!baseUrl) {
    throw new ModelFailure({
      code: "missing_base_url",
      message: `${label} has no usable address.`,
      remedy: `Give one that starts with http:// or https:// in Settings, or as ${urlVariable}.`,
    });
  }
  // The operator may have shortened the list since the address was saved.
  const unlisted = stored[provider]?.baseUrl && unlistedEndpoint(env, baseUrl);
  if (unlisted) throw new ModelFailure(unlisted);
  if (needsKey && !key) {
    throw new ModelFailure({
      code: "missing_key",
      message: `There is no key for ${label} at ${new URL(baseUrl).host}.`,
      remedy: `Give one ${whereToSetKey}.`,
    });
  }
  return { provider, name, label, baseUrl, key, whereToSetKey };
}

export function whyNoAgents(env: Config): string | undefined {
  if (isLaptop(env)) return undefined;
  return env.JURY_HOST_URL
    ? "A team's server seats no coding agent, since every member would run it with the operator's own sign-in."
    : "A deployment on Cloudflare seats no coding agent, since agents and their sign-ins are on your own computer.";
}

/** Why a user's own address for a model cannot be used here, if it cannot. */
export function unlistedEndpoint(env: Config, baseUrl: string): Fault | undefined {
  if (mayReach(env, "JURY_MODEL_HOSTS", new URL(baseUrl))) return undefined;
  return {
    code: "model_host_not_allowed",
    message: `This server may not call a model at ${baseUrl}.`,
    remedy:
      "Use the provider's usual address, or ask the operator to add this one to JURY_MODEL_HOSTS.",
  };
}

function elsewhere(message: string): ModelFailure {
  const remedy = "Choose another provider in Settings or JURY_MODEL.";
  return new ModelFailure({ code: "provider_unavailable", message, remedy });
}

import type { Config } from "../config/variables.ts";
import { RemoteProvider, type SettingsChange } from "../core/api/settings.ts";
import { Refusal } from "../core/refusal.ts";
import { connectionTo, normalUrl } from "./connection.ts";
import { ModelFailure } from "./model-failure.ts";
import { modelsIn, parseModel } from "./model-name.ts";
import type { StoredProvider, StoredSettings } from "./stored-settings.ts";
import { targetFor, unlistedEndpoint } from "./target.ts";

/** The settings after a change. Throws a `Refusal` for one that could not work. */
export function changedSettings(
  env: Config,
  settings: StoredSettings,
  change: SettingsChange,
): StoredSettings {
  for (const model of Object.values(change.models ?? {}).flatMap(modelsIn)) checkName(env, model);
  const providers = { ...settings.providers };
  for (const provider of RemoteProvider.options) {
    const wanted = change.providers?.[provider];
    if (wanted) providers[provider] = changedProvider(env, provider, providers[provider], wanted);
  }
  return {
    preset: change.preset === undefined ? settings.preset : change.preset,
    budget: change.budget ?? settings.budget,
    models: change.models ?? settings.models,
    providers,
  };
}

/** The names of the settings that differ, for the audit log. Keys have entries of their own. */
export function changedFields(before: StoredSettings, after: StoredSettings): string[] {
  const fieldsOf = ({ preset, budget, models, providers }: StoredSettings): Map<string, unknown> =>
    new Map<string, unknown>([
      ["preset", preset],
      ...Object.entries(budget).map(([name, value]) => [`budget of ${name}`, value] as const),
      ...Object.entries(models).map(([role, model]) => [`${role}'s model`, model] as const),
      ...Object.entries(providers).map(
        ([name, { baseUrl }]) => [`${name}'s address`, baseUrl] as const,
      ),
    ]);
  const [old, now] = [fieldsOf(before), fieldsOf(after)];
  return [...new Set([...old.keys(), ...now.keys()])].filter(
    (name) => old.get(name) !== now.get(name),
  );
}

function checkName(env: Config, model: string): void {
  try {
    if (parseModel(model).provider === "agent") targetFor(env, model);
  } catch (error) {
    throw error instanceof ModelFailure ? new Refusal(error.fault.code, error.message) : error;
  }
}

function changedProvider(
  env: Config,
  provider: RemoteProvider,
  stored: StoredProvider | undefined,
  wanted: { key?: string | null; baseUrl?: string | null },
): StoredProvider {
  const baseUrl =
    wanted.baseUrl === undefined ? stored?.baseUrl : checkedUrl(env, provider, wanted.baseUrl);
  const address = connectionTo(provider, env, { baseUrl }).baseUrl;
  if (wanted.key) {
    if (address) return { baseUrl, key: { value: wanted.key, baseUrl: address } };
    throw new Refusal(
      "missing_base_url",
      "A key belongs to an address. Give the base URL with it.",
    );
  }
  const keepsKey = wanted.key === undefined && stored?.key?.baseUrl === address;
  return { baseUrl, key: keepsKey ? stored?.key : undefined };
}

/** Undefined for the server's own address, so that the setting follows it if it moves. */
function checkedUrl(
  env: Config,
  provider: RemoteProvider,
  written: string | null,
): string | undefined {
  if (!written) return undefined;
  const url = normalUrl(provider, written);
  if (!url) {
    throw new Refusal(
      "bad_base_url",
      "A base URL starts with http:// or https:// and has no password in it. Give the key separately.",
    );
  }
  if (url === connectionTo(provider, env).baseUrl) return undefined;
  const fault = unlistedEndpoint(env, url);
  if (fault) throw new Refusal(fault.code, `${fault.message} ${fault.remedy}`, 403);
  return url;
}

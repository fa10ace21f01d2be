import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import {
  ConnectionResult,
  ConnectionTest,
  Offers,
  OllamaOffer,
  RemoteProvider,
  Settings,
  SettingsChange,
} from "../../core/api/settings.ts";
import { CodingAgents } from "../../core/api/agents.ts";
import { listAgents } from "../../models/agent.ts";
import type { StoredSettings } from "../../models/stored-settings.ts";
import type { Env } from "../env.ts";
import { connectionTo } from "../../models/connection.ts";
import { findOffers } from "../models/offers.ts";
import { findOllama, testConnection } from "../models/probe.ts";
import { defaultModel, rosterFrom } from "../../models/roster.ts";
import { changedFields, changedSettings } from "../../models/settings-change.ts";
import { audit } from "../storage/audit-log.ts";
import { readSettings, saveSettings } from "../storage/settings.ts";
import { type AppEnv, json, jsonBody, refusals } from "./routing.ts";

export const settingsRoutes = new OpenAPIHono<AppEnv>();

settingsRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/settings",
    summary: "Read the settings",
    responses: { 200: json(Settings, "The settings, without any key"), ...refusals },
  }),
  async (c) => c.json(shown(c.env, await readSettings(c.env, c.var.owner)), 200),
);

settingsRoutes.openapi(
  createRoute({
    method: "put",
    path: "/api/settings",
    summary: "Change the settings",
    request: { body: jsonBody(SettingsChange) },
    responses: { 200: json(Settings, "The settings, without any key"), ...refusals },
  }),
  async (c) => {
    const { owner } = c.var;
    const before = await readSettings(c.env, owner);
    const after = changedSettings(c.env, before, c.req.valid("json"));
    await saveSettings(c.env, owner, after);
    for (const provider of RemoteProvider.options) {
      const key = after.providers[provider]?.key;
      if (key?.value === before.providers[provider]?.key?.value) continue;
      await audit(c.env, owner, key ? "key.saved" : "key.removed", provider);
    }
    const changed = changedFields(before, after);
    if (changed.length > 0) await audit(c.env, owner, "settings.changed", changed.join(", "));
    return c.json(shown(c.env, after), 200);
  },
);

settingsRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/settings/test",
    summary: "Test a model with one tiny call",
    request: { body: jsonBody(ConnectionTest) },
    responses: { 200: json(ConnectionResult, "Whether it answered, or why not"), ...refusals },
  }),
  async (c) => {
    const { model, providers } = c.req.valid("json");
    const tried = changedSettings(c.env, await readSettings(c.env, c.var.owner), { providers });
    return c.json(await testConnection(c.env, c.var.owner, model, tried.providers), 200);
  },
);

settingsRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/settings/ollama",
    summary: "Look for an Ollama on this computer",
    responses: { 200: json(OllamaOffer, "Its chat models, if it was found"), ...refusals },
  }),
  async (c) => c.json(await findOllama(c.env, await readSettings(c.env, c.var.owner)), 200),
);

settingsRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/settings/offers",
    summary: "List the models that are at hand: local servers, and providers whose key is set",
    responses: { 200: json(Offers, "Each with the change that seats it"), ...refusals },
  }),
  async (c) =>
    c.json({ offers: await findOffers(c.env, await readSettings(c.env, c.var.owner)) }, 200),
);

settingsRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/settings/agents",
    summary: "List the coding agents that are known, without starting one",
    responses: { 200: json(CodingAgents, "Each, and whether it is installed"), ...refusals },
  }),
  async (c) => c.json(await listAgents(c.env), 200),
);

function shown(env: Env, settings: StoredSettings): Settings {
  const providers = RemoteProvider.options.map((provider) => {
    const { keySource, baseUrl } = connectionTo(provider, env, settings.providers[provider]);
    return [provider, { key: keySource, baseUrl: baseUrl ?? null }] as const;
  });
  return {
    preset: settings.preset,
    budget: settings.budget,
    models: settings.models,
    providers: Object.fromEntries(providers) as Settings["providers"],
    defaults: {
      preset: rosterFrom(env, { ...settings, preset: null }).preset,
      model: defaultModel(env),
    },
    available: [env.JURY_HOST_URL ? "embedded" : "workers-ai", ...RemoteProvider.options],
  };
}

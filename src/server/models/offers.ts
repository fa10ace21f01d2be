import { z } from "zod";
import { isLaptop } from "../../config/mode.ts";
import type { Config } from "../../config/variables.ts";
import { type Offer, type OllamaOffer, RemoteProvider } from "../../core/api/settings.ts";
import { Role } from "../../core/record/debate.ts";
import { connectionTo, PROVIDERS } from "../../models/connection.ts";
import { isSmall } from "../../models/model-name.ts";
import type { StoredSettings } from "../../models/stored-settings.ts";
import { fetchOutside } from "../../config/outside.ts";
import { findOllama } from "./probe.ts";

const LM_STUDIO = "http://127.0.0.1:1234/v1";
const ModelList = z.object({ data: z.array(z.object({ id: z.string() })) });

/** A running Ollama or LM Studio, and each provider whose key is set. No provider is called. */
export async function findOffers(env: Config, settings: StoredSettings): Promise<Offer[]> {
  const [ollama, studio] = await Promise.all([
    findOllama(env, settings),
    findStudio(env, settings),
  ]);
  const local = likeliest(ollama.models);
  const paid = RemoteProvider.options.flatMap((provider) => {
    const { label, offered } = PROVIDERS[provider];
    const { key } = connectionTo(provider, env, settings.providers[provider]);
    return offered && key ? { ...offerOf(label, `${provider}:${offered}`), isPaid: true } : [];
  });
  return [...(local ? [offerOf("Ollama", local)] : []), ...studio, ...paid];
}

/** It is looked for at its usual address, unless another server's is set. */
async function findStudio(env: Config, settings: StoredSettings): Promise<Offer[]> {
  const { baseUrl = LM_STUDIO } = connectionTo("compatible", env, settings.providers.compatible);
  if (!isLaptop(env) || !/^(?:127\.0\.0\.1|localhost|\[::1\])$/.test(new URL(baseUrl).hostname))
    return [];
  try {
    const response = await fetchOutside(`${baseUrl}/models`, {
      signal: AbortSignal.timeout(2000),
    });
    const names = ModelList.parse(await response.json()).data.map(({ id }) => `compatible:${id}`);
    const chatting = names.filter((name) => !/embed|whisper|tts|rerank/i.test(name));
    const model = likeliest(chatting.map((name) => ({ model: name, small: isSmall(name) })));
    if (!model) return [];
    const offer = offerOf(baseUrl === LM_STUDIO ? "LM Studio" : new URL(baseUrl).host, model);
    return [{ ...offer, change: { ...offer.change, providers: { compatible: { baseUrl } } } }];
  } catch {
    return [];
  }
}

/** One that is not small, and among those one for code. Ollama's `cloud` models are paid for. */
function likeliest(models: OllamaOffer["models"]): string | undefined {
  const free = models.filter(({ model }) => !model.endsWith("cloud"));
  const large = free.some(({ small }) => !small) ? free.filter(({ small }) => !small) : free;
  return (large.find(({ model }) => /cod/i.test(model)) ?? large[0])?.model;
}

function offerOf(source: string, model: string): Offer {
  const models = Object.fromEntries(Role.options.map((role) => [role, model]));
  return { source, model, isPaid: false, change: { models } };
}

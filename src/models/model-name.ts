import { Provider } from "../core/api/settings.ts";
import { isAgent } from "../core/case/agent-seats.ts";
import { ModelFailure } from "./model-failure.ts";

export interface ModelName {
  provider: Provider;
  /** The provider's own name for it. Empty for the embedded default. */
  name: string;
}

/** Three families, so that the seats share neither their mistakes nor one rate limit. */
const WORKERS_AI_DEFAULTS = [
  "workers-ai:@cf/openai/gpt-oss-120b",
  "workers-ai:@cf/qwen/qwen3.8-27b",
  "workers-ai:@cf/google/gemma-4-26b-a4b-it",
];

/** The models of a comma-separated list. */
export function modelsIn(list: string): string[] {
  return list
    .split(",")
    .map((model) => model.trim())
    .filter((model) => model !== "" && model !== "none")
    .flatMap((model) => (model === "workers-ai" ? WORKERS_AI_DEFAULTS : [model]));
}

export function parseModel(model: string): ModelName {
  const [first, ...rest] = model.split(":");
  const provider = Provider.safeParse(first).data;
  const name = rest.join(":").trim();
  if (provider && (name !== "" || provider === "embedded")) return { provider, name };
  throw new ModelFailure({
    code: "bad_model_name",
    message: provider ? `"${model}" names no model.` : `"${model}" names no known provider.`,
    remedy: `Write it as provider:model. The providers are ${Provider.options.join(", ")}.`,
  });
}

export function isEmbedded(model: string): boolean {
  return model === "embedded" || model.startsWith("embedded:");
}

/** Embedded, or of three billion parameters at most by its name. */
export function isSmall(model: string): boolean {
  if (isEmbedded(model) || isAgent(model)) return isEmbedded(model);
  // "a3b" counts only active parameters and "1m" is a window, so neither is a size.
  const sizes = model.matchAll(/(?<![a-z\d.])e?(?:(\d+(?:\.\d+)?)b|(\d{2,3})m)(?![a-z\d])/gi);
  const billions = [...sizes].map(([, b, m]) => (b ? Number(b) : Number(m) / 1000));
  return billions.length > 0 && Math.max(...billions) <= 3;
}

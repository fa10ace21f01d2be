import type { RemoteProvider } from "../core/api/settings.ts";
import type { ModelVariables } from "../config/model-variables.ts";
import type { StoredProvider } from "./stored-settings.ts";

/** Where a provider is reached, and with what. */
export interface Connection {
  baseUrl: string | undefined;
  key: string | undefined;
  keySource: "settings" | "environment" | null;
}

interface ProviderFacts {
  label: string;
  /** The first is the one that messages name. */
  keyVariables: (keyof ModelVariables)[];
  urlVariable: keyof ModelVariables;
  defaultUrl?: string;
  needsKey: boolean;
  /** The model that is offered to a user whose key is set. */
  offered?: string;
}

export const PROVIDERS: Record<RemoteProvider, ProviderFacts> = {
  openai: {
    label: "OpenAI",
    keyVariables: ["OPENAI_API_KEY"],
    urlVariable: "OPENAI_BASE_URL",
    defaultUrl: "https://api.openai.com/v1",
    offered: "gpt-5-mini",
    needsKey: true,
  },
  anthropic: {
    label: "Anthropic",
    keyVariables: ["ANTHROPIC_API_KEY"],
    urlVariable: "ANTHROPIC_BASE_URL",
    defaultUrl: "https://api.anthropic.com/v1",
    offered: "claude-sonnet-5",
    needsKey: true,
  },
  google: {
    label: "Google",
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
    urlVariable: "GOOGLE_GEMINI_BASE_URL",
    defaultUrl: "https://generativelanguage.googleapis.com/v1beta",
    offered: "gemini-flash-latest",
    needsKey: true,
  },
  openrouter: {
    label: "OpenRouter",
    keyVariables: ["OPENROUTER_API_KEY"],
    urlVariable: "OPENROUTER_BASE_URL",
    defaultUrl: "https://openrouter.ai/api/v1",
    offered: "openrouter/auto",
    needsKey: true,
  },
  ollama: {
    label: "Ollama",
    keyVariables: ["OLLAMA_API_KEY"],
    urlVariable: "OLLAMA_HOST",
    defaultUrl: "http://127.0.0.1:11434",
    needsKey: false,
  },
  compatible: {
    label: "The model server",
    keyVariables: ["JURY_API_KEY"],
    urlVariable: "JURY_BASE_URL",
    needsKey: false,
  },
};

/** A key goes only to the address that it was given for, whichever of the two has changed since. */
export function connectionTo(
  provider: RemoteProvider,
  env: ModelVariables,
  stored: StoredProvider = {},
): Connection {
  const { keyVariables, urlVariable, defaultUrl } = PROVIDERS[provider];
  const configured = env[urlVariable]?.trim().replace(/^["']|["']$/g, "") || defaultUrl;
  const serverUrl = configured && normalUrl(provider, configured);
  const baseUrl = stored.baseUrl ?? serverUrl;
  if (stored.key && stored.key.baseUrl === baseUrl) {
    return { baseUrl, key: stored.key.value, keySource: "settings" };
  }
  const key = keyVariables.map((name) => env[name]?.trim()).find(Boolean);
  if (key && baseUrl === serverUrl) return { baseUrl, key, keySource: "environment" };
  return { baseUrl, key: undefined, keySource: null };
}

/** Takes an address as people and other tools write it. Undefined unless it is plain http or https. */
export function normalUrl(provider: RemoteProvider, written: string): string | undefined {
  const bare = !written.includes("://");
  const url = URL.parse(bare ? `http://${withHost(written)}` : written);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  // Only Ollama's own variable is written without a scheme; elsewhere a guess could expose a key.
  if (bare && provider !== "ollama") return undefined;
  let path = url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  if (provider === "ollama") {
    if (bare && !/:\d+(\/|$)/.test(withHost(written))) url.port = "11434";
    if (url.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
    if (url.hostname === "[::]") url.hostname = "[::1]";
    path = path.replace(/\/(v1|api)$/, "");
  }
  if (path === "" && provider === "anthropic") path = "/v1";
  if (path === "" && provider === "google") path = "/v1beta";
  return url.origin + path;
}

/** Ollama takes a port alone, and an IPv6 address without its brackets. */
function withHost(written: string): string {
  if (/^:\d+(\/|$)/.test(written)) return `127.0.0.1${written}`;
  return /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(written) ? `[${written}]` : written;
}

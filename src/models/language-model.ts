import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogle } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createOpenRouter } from "@openrouter/ai-sdk-provider";
import type { LanguageModel } from "ai";
import { createWorkersAI } from "workers-ai-provider";
import { settingsOf } from "../config/mode.ts";
import type { Config } from "../config/variables.ts";
import type { Prompt } from "./prompt.ts";
import type { Target } from "./target.ts";
import { fetchOutside } from "../config/outside.ts";
import { lenient } from "./wire/lenient.ts";
import { toOllama } from "./wire/ollama.ts";

export interface ModelEnv extends Config {
  /** Unusable on a laptop: choose it by `JURY_MODEL`, never by its presence. */
  AI: Ai;
}

/** The one place that knows each provider's package. */
export function languageModel(
  env: ModelEnv,
  target: Target,
  prompt: Prompt,
  { headers, onBytes }: { headers: Record<string, string>; onBytes: () => void },
): LanguageModel {
  const { provider, name } = target;
  const send = watched(fetchOutside, onBytes);
  const access = { baseURL: target.baseUrl, apiKey: target.key, headers, fetch: send };
  const compatible = { ...access, name: provider, includeUsage: true };
  switch (provider) {
    case "agent":
      throw new Error("A coding agent is not called as a model is.");
    case "openai":
      return createOpenAI(access)(name);
    case "anthropic":
      return createAnthropic(access)(name);
    case "google":
      return createGoogle(access)(name);
    case "workers-ai": {
      const { JURY_AI_GATEWAY: id } = settingsOf(env);
      return createWorkersAI({ binding: env.AI, gateway: id ? { id } : undefined })(name, {
        extraHeaders: headers,
      });
    }
    case "ollama":
      return createOpenAICompatible({ ...compatible, fetch: toOllama(send) })(name);
    case "openrouter":
      // Its own package sends `reasoning_details` back, without which Gemini refuses a tool's result.
      return createOpenRouter({ ...access, compatibility: "strict", fetch: lenient(send) }).chat(
        name,
      );
    case "compatible":
      return createOpenAICompatible({ ...compatible, fetch: lenient(send) })(name);
    case "embedded": {
      const { opening, labels } = prompt;
      return createOpenAICompatible({
        ...compatible,
        transformRequestBody: (body) => ({
          ...body,
          opening: opening?.text,
          stop: opening?.stop,
          banned_line_starts: opening?.bannedLineStarts,
          constant: prompt.preamble?.length,
          labels,
        }),
      })(name);
    }
  }
}

function watched(send: typeof fetch, onBytes: () => void): typeof fetch {
  return async (url, init) => {
    const response = await send(url, init);
    if (!response.ok || !response.body) return response;
    const watcher = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        onBytes();
        output.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(watcher), response);
  };
}

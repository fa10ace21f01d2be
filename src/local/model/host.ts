import { Hono } from "hono";
import { type SSEStreamingApi, streamSSE } from "hono/streaming";
import { z } from "zod";
import type { ModelStatus } from "../../core/api/model-status.ts";
import type { Fault } from "../../core/record/fault.ts";
import { ModelFailure } from "../../models/model-failure.ts";
import { isEmbedded, modelsIn, parseModel } from "../../models/model-name.ts";
import { ChatRequest } from "./chat-request.ts";
import { EmbeddedModel } from "./embedded-model.ts";
import { downloadSettings } from "./download-settings.ts";

export interface ModelHostOptions {
  /** `JURY_MODEL`. The embedded models in it start at once, and any other when it is first asked for. */
  spec: string | undefined;
  onProgress: (status: ModelStatus) => void;
  /** Gives `HF_ENDPOINT`, `HF_TOKEN` and `JURY_CACHE_DIR`. */
  variables?: NodeJS.ProcessEnv;
}

const HEARTBEAT_MS = 1000;

/** Serves the embedded model as OpenAI's streaming chat endpoint. The caller guards it with a secret. */
export async function startModelHost({
  spec,
  onProgress,
  variables = process.env,
}: ModelHostOptions): Promise<{ app: Hono; close(): Promise<void> }> {
  const closing = new AbortController();
  const settings = downloadSettings(variables, closing.signal);

  const models = new Map<string, EmbeddedModel>();
  const modelNamed = (name: string): EmbeddedModel => {
    const model = models.get(name) ?? new EmbeddedModel(name, settings, onProgress);
    models.set(name, model);
    return model;
  };
  for (const model of modelsIn(spec?.trim() || "embedded").filter(isEmbedded)) {
    modelNamed(parseModel(model).name);
  }

  const app = new Hono();
  app.get("/status", (c) => c.json(modelNamed(c.req.query("model") ?? "").status));
  app.post("/chat/completions", async (c) => {
    const { data, error } = ChatRequest.safeParse(await c.req.json().catch(() => undefined));
    if (!data) return c.json({ error: { message: z.prettifyError(error) } }, 400);
    return streamSSE(c, (stream) => answer(modelNamed(data.model), data, stream));
  });

  return {
    app,
    async close() {
      closing.abort();
      await Promise.all([...models.values()].map((model) => model.close()));
    },
  };
}

/** `jury` is ours: empty as a sign of life, and at the end the wait and the odds, or the fault. */
async function answer(
  model: EmbeddedModel,
  request: ChatRequest,
  stream: SSEStreamingApi,
): Promise<void> {
  const askedAt = Date.now();
  const left = new AbortController();
  stream.onAbort(() => left.abort());
  const send = (chunk: object): Promise<unknown> =>
    stream.write(`data: ${JSON.stringify(chunk)}\n\n`);
  const heartbeat = setInterval(() => void send({ choices: [], jury: {} }), HEARTBEAT_MS);
  try {
    const engine = await model.engine();
    const completion = await engine.complete(request, {
      signal: left.signal,
      onText: (content) => void send({ choices: [{ index: 0, delta: { content } }] }),
    });
    clearInterval(heartbeat);
    await send({
      choices: [{ index: 0, delta: {}, finish_reason: completion.finishReason }],
      usage: {
        prompt_tokens: completion.promptTokens,
        completion_tokens: completion.outputTokens,
        prompt_tokens_details: { cached_tokens: completion.cachedTokens },
      },
      jury: { waitedMs: completion.startedAt - askedAt, odds: completion.odds },
    });
  } catch (error) {
    const fault = faultOf(error);
    await send({ error: { message: fault.message }, jury: { fault } });
  } finally {
    clearInterval(heartbeat);
  }
  await stream.write("data: [DONE]\n\n");
}

function faultOf(error: unknown): Fault {
  if (error instanceof ModelFailure) return error.fault;
  return {
    code: "model_error",
    message: `The embedded model failed: ${error instanceof Error ? error.message : String(error)}`,
    remedy: "Free some memory and try again, or restart Code Jury.",
  };
}

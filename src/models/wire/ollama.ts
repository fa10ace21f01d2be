import { z } from "zod";
import { eventsFromLines, requestJson } from "./events.ts";

const ChatRequest = z.object({
  model: z.string(),
  messages: z.array(
    z.object({
      role: z.string(),
      content: z.string().nullish(),
      reasoning_content: z.string().optional(),
      tool_call_id: z.string().optional(),
      tool_calls: z
        .array(
          z.object({
            id: z.string(),
            function: z.object({ name: z.string(), arguments: z.string() }),
          }),
        )
        .optional(),
    }),
  ),
  tools: z.array(z.unknown()).optional(),
  tool_choice: z.unknown().optional(),
  max_tokens: z.number(),
  reasoning_effort: z.string().optional(),
  temperature: z.number().optional(),
  seed: z.number().optional(),
});

const OllamaLine = z.object({
  error: z.string().optional(),
  message: z
    .object({
      content: z.string().optional(),
      thinking: z.string().optional(),
      tool_calls: z
        .array(z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) }))
        .optional(),
    })
    .optional(),
  done: z.boolean().optional(),
  done_reason: z.string().default("stop"),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
  total_duration: z.number().default(0),
  prompt_eval_duration: z.number().default(0),
  eval_duration: z.number().default(0),
});

/**
 * Turns an OpenAI-style call into one of Ollama's own. Its OpenAI-style endpoint cannot be given a
 * window, and silently drops the start of any prompt that exceeds the default. The package
 * ollama-ai-provider-v2 cannot forbid that either, and takes a reply that broke off for a whole one.
 */
export const toOllama =
  (send: typeof fetch): typeof fetch =>
  async (url, init) => {
    const request = ChatRequest.parse(requestJson(init));
    const address = new Request(url).url.replace(/\/chat\/completions$/, "/api/chat");
    const body = JSON.stringify(ollamaRequest(request, address));
    const response = await send(address, { ...init, body });
    if (!response.ok) return response;
    let calls = 0;
    return eventsFromLines(response, (text) => {
      const line = OllamaLine.parse(JSON.parse(text));
      if (line.error) return [{ error: { message: line.error } }];
      const delta = {
        content: line.message?.content,
        reasoning: line.message?.thinking,
        tool_calls: line.message?.tool_calls?.map(({ function: call }) => ({
          index: calls++,
          id: crypto.randomUUID(),
          function: { name: call.name, arguments: JSON.stringify(call.arguments ?? {}) },
        })),
      };
      if (!line.done) return [{ choices: [{ delta }] }];
      const waitedNs = line.total_duration - line.prompt_eval_duration - line.eval_duration;
      return [
        {
          choices: [{ delta, finish_reason: line.done_reason }],
          usage: { prompt_tokens: line.prompt_eval_count, completion_tokens: line.eval_count },
          jury: { waitedMs: waitedNs / 1e6 },
        },
      ];
    });
  };

function ollamaRequest(request: z.infer<typeof ChatRequest>, address: string): object {
  const calls = request.messages.flatMap(({ tool_calls = [] }) => tool_calls);
  const messages = request.messages.map(({ role, content, tool_calls, ...rest }) => ({
    role,
    content: content ?? "",
    thinking: rest.reasoning_content,
    tool_name: calls.find(({ id }) => id === rest.tool_call_id)?.function.name,
    tool_calls: tool_calls?.map(({ function: call }) => ({
      function: { name: call.name, arguments: JSON.parse(call.arguments) as unknown },
    })),
  }));
  const { model, tools, max_tokens, temperature, seed } = request;
  const promptTokens = JSON.stringify([messages, tools]).length / 2.5;
  return {
    model,
    messages,
    tools: request.tool_choice === "none" ? undefined : tools,
    stream: true,
    truncate: false,
    think: request.reasoning_effort,
    options: {
      num_ctx: windowFor(`${address} ${model}`, promptTokens + max_tokens),
      num_predict: max_tokens,
      temperature,
      seed,
    },
  };
}

const windows = new Map<string, number>();

/** Ollama reloads the model whenever the window changes, so it never shrinks, and grows in few steps. */
function windowFor(model: string, tokens: number): number {
  const window = Math.max(windows.get(model) ?? 16_384, 2 ** Math.ceil(Math.log2(tokens)));
  windows.set(model, window);
  return window;
}

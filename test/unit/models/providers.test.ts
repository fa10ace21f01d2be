import { tool } from "ai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { targetFor } from "../../../src/models/target.ts";
import { ask, faultOf } from "./ask.ts";
import { asEvents, type Handler, loopback, sendEvents, sendJson } from "./loopback.ts";

const KEY = "sk-a-key-for-tests";

const chatChunks = (usage: object) => [
  { choices: [{ delta: { reasoning: "Hm." } }] },
  { choices: [{ delta: { content: "Hel" } }] },
  { choices: [{ delta: { content: "lo" }, finish_reason: "stop" }] },
  { choices: [], usage: { prompt_tokens: 11, completion_tokens: 3, ...usage } },
  "[DONE]",
];

const ollamaLines = (lines: object[]) => lines.map((line) => JSON.stringify(line)).join("\n");

interface Wire {
  model: string;
  env: (url: string) => object;
  path: string;
  keyHeader: [string, string];
  answer: Handler;
  costUsd?: number;
}

const WIRES: Wire[] = [
  {
    model: "openai:gpt-5",
    env: (url) => ({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY }),
    path: "/v1/responses",
    keyHeader: ["authorization", `Bearer ${KEY}`],
    answer: (response) =>
      sendEvents(response, [
        { type: "response.created", response: { id: "r", created_at: 1, model: "gpt-5" } },
        { type: "response.output_item.added", output_index: 0, item: { type: "message", id: "m" } },
        { type: "response.output_text.delta", item_id: "m", output_index: 0, delta: "Hello" },
        { type: "response.output_item.done", output_index: 0, item: { type: "message", id: "m" } },
        { type: "response.completed", response: { usage: { input_tokens: 11, output_tokens: 3 } } },
      ]),
  },
  {
    model: "anthropic:claude-sonnet-4-5",
    env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY }),
    path: "/v1/messages",
    keyHeader: ["x-api-key", KEY],
    answer: (response) =>
      sendEvents(response, [
        { type: "message_start", message: { id: "m", usage: { input_tokens: 11 } } },
        { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
        { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Hello" } },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 3 } },
        { type: "message_stop" },
      ]),
  },
  {
    model: "google:gemini-2.5-flash",
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY }),
    path: "/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse",
    keyHeader: ["x-goog-api-key", KEY],
    answer: (response) =>
      sendEvents(response, [
        {
          candidates: [{ content: { parts: [{ text: "Hello" }] }, finishReason: "STOP" }],
          usageMetadata: { promptTokenCount: 11, candidatesTokenCount: 3 },
        },
      ]),
  },
  {
    model: "openrouter:qwen/qwen3-coder:free",
    env: (url) => ({ OPENROUTER_BASE_URL: `${url}/api/v1`, OPENROUTER_API_KEY: KEY }),
    path: "/api/v1/chat/completions",
    keyHeader: ["authorization", `Bearer ${KEY}`],
    answer: (response) => sendEvents(response, chatChunks({ cost: 0.0004 })),
    costUsd: 0.0004,
  },
  {
    model: "compatible:served",
    env: (url) => ({ JURY_BASE_URL: `${url}/v1/`, JURY_API_KEY: KEY }),
    path: "/v1/chat/completions",
    keyHeader: ["authorization", `Bearer ${KEY}`],
    answer: (response) => sendEvents(response, chatChunks({})),
  },
  {
    model: "ollama:qwen2.5-coder:7b",
    env: (url) => ({ OLLAMA_HOST: new URL(url).host, OLLAMA_API_KEY: KEY }),
    path: "/api/chat",
    keyHeader: ["authorization", `Bearer ${KEY}`],
    answer: (response) =>
      response.end(
        ollamaLines([
          { message: { content: "Hello" }, done: false },
          { message: { content: "" }, done: true, prompt_eval_count: 11, eval_count: 3 },
        ]),
      ),
  },
];

describe.each(WIRES)("$model", ({ model, env, path, keyHeader, answer, costUsd }) => {
  test("streams a reply with its usage, and says who asks", async () => {
    const { url, received } = await loopback(answer);
    const reply = await ask(env(url), model);
    expect(reply).toMatchObject({ text: "Hello", cut: false });
    expect(reply.usage).toEqual({ modelCalls: 1, inputTokens: 11, outputTokens: 3, costUsd });
    expect(received).toMatchObject([{ path, headers: { [keyHeader[0]]: keyHeader[1] } }]);
    expect(received[0]?.headers).toMatchObject({
      "x-jury-role": "developer",
      "x-jury-seat": "developer-2",
      "x-jury-turn": "propose",
    });
    expect(JSON.stringify(received[0]?.body)).toContain("The task.\\n\\nYour turn.");
  });

  test("names a bad key at once, without repeating it", async () => {
    const error = {
      type: "auth",
      code: 401,
      status: "DENIED",
      message: `Wrong: ${KEY}, sk-a***sts`,
    };
    const { url, received } = await loopback((response) =>
      sendJson(response, 401, { type: "error", error }),
    );
    const fault = await faultOf(ask(env(url), model));
    expect(fault).toMatchObject({ code: "bad_key", remedy: expect.stringContaining("_API_KEY") });
    expect(fault.message).toContain("Wrong: [key]");
    expect(fault.message).not.toContain("sk-a");
    expect(received).toHaveLength(1);
  });

  test("does not carry the key along a redirect", async () => {
    const elsewhere = await loopback(answer);
    const { url } = await loopback((response) =>
      response.writeHead(307, { location: elsewhere.url + path }).end(),
    );
    expect((await faultOf(ask(env(url), model))).code).toBe("model_redirected");
    expect(elsewhere.received).toEqual([]);
  });
});

describe("Ollama", () => {
  const done = { message: { content: "Done" }, done: true };

  test("is given a window that holds the whole prompt, and costs nothing", async () => {
    const { url, received } = await loopback((response) => response.end(ollamaLines([done])));
    const prompt = { shared: "word ".repeat(20_000) };
    const reply = await ask({ OLLAMA_HOST: url }, "ollama:llama3", { prompt });
    expect(received[0]?.body).toMatchObject({ truncate: false, options: { num_ctx: 65_536 } });
    expect(reply.usage.costUsd).toBe(0);
    await ask({ OLLAMA_HOST: url }, "ollama:llama3");
    expect(received[1]?.body).toMatchObject({ options: { num_ctx: 65_536 } });
  });

  test.each([
    [":11434", "http://127.0.0.1:11434"],
    ["::1", "http://[::1]:11434"],
    ["[::]:8080", "http://[::1]:8080"],
    ['"0.0.0.0"', "http://127.0.0.1:11434"],
    ["box:80", "http://box"],
  ])("takes OLLAMA_HOST=%s", (OLLAMA_HOST, baseUrl) => {
    expect(targetFor({ OLLAMA_HOST }, "ollama:llama3").baseUrl).toBe(baseUrl);
  });

  test("calls tools in its own format", async () => {
    const tool_calls = [{ function: { name: "double", arguments: { n: 4 } } }];
    const { url, received } = await loopback((response, _, count) =>
      response.end(
        ollamaLines([
          count === 1 ? { message: { thinking: "Hm.", tool_calls }, done: true } : done,
        ]),
      ),
    );
    const double = tool({ inputSchema: z.object({ n: z.number() }), execute: ({ n }) => n * 2 });
    const reply = await ask({ OLLAMA_HOST: url }, "ollama:llama3", { tools: { double } });
    expect(reply.text).toBe("Done");
    expect(received[1]?.body.messages).toMatchObject([
      {},
      { thinking: "Hm.", tool_calls },
      { role: "tool", tool_name: "double", content: "8" },
    ]);
  });

  test("says how to pull a model that it lacks", async () => {
    const { url } = await loopback((response) =>
      sendJson(response, 404, { error: "model 'llama3' not found" }),
    );
    const fault = await faultOf(ask({ OLLAMA_HOST: url }, "ollama:llama3"));
    expect(fault.remedy).toContain("ollama pull llama3");
  });
});

describe("Gemini", () => {
  const exhausted = (quotaId: string) => ({
    error: {
      code: 429,
      status: "RESOURCE_EXHAUSTED",
      message: "You exceeded your current quota, please check your plan and billing details.",
      details: [
        { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId }] },
        { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "0.01s" },
      ],
    },
  });

  test.each([
    ["GenerateRequestsPerMinutePerProjectPerModel-FreeTier", "rate_limited", 6],
    ["GenerateRequestsPerDayPerProjectPerModel-FreeTier", "daily_quota", 1],
  ])("past %s is %s", { timeout: 8000 }, async (quotaId, code, calls) => {
    const { url, received } = await loopback((response) =>
      sendJson(response, 429, exhausted(quotaId)),
    );
    const env = { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY };
    expect((await faultOf(ask(env, "google:gemini-3-flash-preview"))).code).toBe(code);
    expect(received).toHaveLength(calls);
    expect(received[0]?.body.generationConfig).toMatchObject({
      thinkingConfig: { thinkingLevel: "low" },
    });
    expect(received[0]?.body.generationConfig).not.toHaveProperty("temperature");
  });

  test("through OpenRouter gets its reasoning back with a tool's result", async () => {
    const reasoning_details = [
      { type: "reasoning.encrypted", id: "c", data: "signed", format: "google-gemini-v1" },
    ];
    const tool_calls = [
      { index: 0, id: "c", type: "function", function: { name: "look", arguments: "{}" } },
    ];
    const calling = [
      { choices: [{ delta: { reasoning_details, tool_calls }, finish_reason: "tool_calls" }] },
      "[DONE]",
    ];
    const { url, received } = await loopback((response, _, count) =>
      sendEvents(response, count === 1 ? calling : chatChunks({})),
    );
    const look = tool({ inputSchema: z.object({}), execute: () => "seen" });
    const env = { OPENROUTER_BASE_URL: `${url}/api/v1`, OPENROUTER_API_KEY: KEY };
    await ask(env, "openrouter:google/gemini-3-pro", { tools: { look } });
    expect(received[1]?.body.messages).toMatchObject([{}, { reasoning_details }, { role: "tool" }]);
  });
});

describe("Workers AI", () => {
  const model = "workers-ai:@cf/openai/gpt-oss-120b";

  test("streams through the binding, with room to reason", async () => {
    const calls: unknown[][] = [];
    const run = async (...call: unknown[]) => {
      calls.push(call);
      const usage = { prompt_tokens: 11, completion_tokens: 3 };
      return new Response(asEvents([{ response: "Hello" }, { usage }, "[DONE]"])).body;
    };
    const reply = await ask({ AI: { run } }, model);
    expect(reply).toMatchObject({ text: "Hello", usage: { inputTokens: 11, outputTokens: 3 } });
    expect(calls).toMatchObject([
      [
        "@cf/openai/gpt-oss-120b",
        { max_tokens: 16_434, reasoning_effort: "low" },
        { extraHeaders: { "x-jury-turn": "propose" } },
      ],
    ]);
  });

  test("goes without that room where the window is too small for it", async () => {
    const run = async (_: string, { max_tokens }: { max_tokens: number }) => {
      if (max_tokens > 4096) throw new Error("5021: exceeded this model context window limit");
      return { response: "Hello" };
    };
    expect((await ask({ AI: { run } }, model)).text).toBe("Hello");
  });

  test("stalls even when the binding takes no notice of the abort", { timeout: 5000 }, async () => {
    const env = { AI: { run: async () => new ReadableStream() }, JURY_STALL_SECONDS: "0.1" };
    expect((await faultOf(ask(env, model, { retry: false }))).code).toBe("model_stalled");
  });

  test.each([
    ["5007: No such model @cf/x or task", "unknown_model"],
    ["5028: This model was deprecated on 2026-11-20.", "retired_model"],
    ["3036: You have used up your daily free allocation", "out_of_credit"],
    ["3040: Capacity temporarily exceeded", "rate_limited"],
  ])("reads %s", async (message, code) => {
    const run = () => Promise.reject(new Error(message));
    expect((await faultOf(ask({ AI: { run } }, model, { retry: false }))).code).toBe(code);
  });
});

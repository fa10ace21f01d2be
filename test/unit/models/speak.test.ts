import { tool } from "ai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import type { OnDelta } from "../../../src/models/live-text.ts";
import { ask, faultOf, type Overrides } from "./ask.ts";
import { asEvents, type Handler, loopback, sendEvents, sendJson } from "./loopback.ts";

const says = (content: string) => ({ choices: [{ delta: { content } }] });
const ends = (completion_tokens = 3, finish_reason = "stop") => ({
  choices: [{ delta: {}, finish_reason }],
  usage: { prompt_tokens: 10, completion_tokens },
});
const hello: Handler = (response) => sendEvents(response, [says("Hello"), ends()]);

/** Each under a name of its own, since `speak` remembers which models reason. */
async function served(handler: Handler, overrides?: Overrides, env = {}) {
  const { url, received } = await loopback(handler);
  const model = `compatible:${crypto.randomUUID()}`;
  return { reply: ask({ JURY_BASE_URL: url, ...env }, model, overrides), received };
}

/** Applies deltas as a page does. */
function screen() {
  const shown = { text: "", reasoning: "" };
  const onDelta: OnDelta = ({ channel, offset, text }) => {
    expect([0, shown[channel].length]).toContain(offset);
    shown[channel] = shown[channel].slice(0, offset) + text;
  };
  return { shown, onDelta };
}

describe("reasoning", () => {
  test.each([
    ["split across chunks", ["<thi", "nk>Why", " not?</th", "ink>The ", "answer"]],
    ["closed but never opened", ["Why", " not?", "</think>", "The answer"]],
  ])("is parted from the text when its tag is %s", async (_, pieces) => {
    const { shown, onDelta } = screen();
    const { reply } = await served((out) => sendEvents(out, [...pieces.map(says), ends()]), {
      onDelta,
    });
    const expected = { text: "The answer", reasoning: "Why not?" };
    expect(await reply).toMatchObject(expected);
    expect(shown).toEqual(expected);
  });

  test("that uses up the cap is given room, and both calls are counted", async () => {
    const { reply, received } = await served((response, request, count) =>
      count === 1
        ? sendEvents(response, [says("<think>Let me"), ends(50, "length")])
        : hello(response, request, count),
    );
    expect(await reply).toMatchObject({ text: "Hello", cut: false, usage: { modelCalls: 2 } });
    expect(received.map(({ body }) => body.max_tokens)).toEqual([50, 16_434]);
    expect(received.map(({ body }) => body.reasoning_effort)).toEqual([undefined, "low"]);
  });

  test("that uses up the room too is named as the cause", async () => {
    const { reply } = await served((out) =>
      sendEvents(out, [says("<think>Hm"), ends(9, "length")]),
    );
    expect(await faultOf(reply)).toMatchObject({
      message: expect.stringContaining("16,434 tokens on thinking"),
    });
  });

  test("that is hidden is no stall while the server keeps the line open", async () => {
    const { reply } = await served(
      (out) => {
        out.writeHead(200).write(asEvents([says("Hel")]));
        const pings = setInterval(() => out.write(": PROCESSING\n\n"), 20);
        setTimeout(() => (clearInterval(pings), out.end(asEvents([says("lo"), ends()]))), 1500);
      },
      { retry: false },
      { JURY_STALL_SECONDS: "1" },
    );
    expect((await reply).text).toBe("Hello");
  });
});

test.each([
  [49, "stop", false],
  [50, "stop", true],
  [20, "length", true],
  [400, "stop", false],
])("%i tokens of 50 ending in %s: cut is %s", async (tokens, reason, cut) => {
  const { reply } = await served((out) => sendEvents(out, [says("Hello"), ends(tokens, reason)]));
  expect((await reply).cut).toBe(cut);
});

describe("a plain server", () => {
  const refusing =
    (field: string, message: string): Handler =>
    (response, request, count) =>
      field in request.body
        ? sendJson(response, 400, { error: { message } })
        : hello(response, request, count);

  test.each<[string, Handler]>([
    [
      "answers whole",
      (out) => sendJson(out, 200, { choices: [{ message: { content: "Hello" } }] }),
    ],
    ["gives no finish reason or usage", (out) => sendEvents(out, [says("Hello"), "[DONE]"])],
    [
      "sends usage with no choices",
      (out) => sendEvents(out, [says("Hello"), { usage: {} }, "[DONE]"]),
    ],
    ["refuses stream_options", refusing("stream_options", "Unknown field stream_options")],
    ["refuses max_tokens", refusing("max_tokens", "Use max_completion_tokens instead")],
  ])("works when it %s", async (_, handler) => {
    const { text, usage } = await (await served(handler)).reply;
    expect(text).toBe("Hello");
    expect(Math.min(usage.inputTokens, usage.outputTokens)).toBeGreaterThan(0);
  });
});

test("the cap is lowered until a small window, or a small balance, holds it", async () => {
  const prompt = { maxOutputTokens: 8000 };
  const upTo = (most, status, message) => (out, request, count) =>
    request.body.max_tokens > most
      ? sendJson(out, status, { error: { message } })
      : hello(out, request, count);
  const caps = async (handler) => {
    const { reply, received } = await served(handler, { prompt });
    return [
      await reply.then(
        ({ text }) => text,
        ({ fault }) => fault.code,
      ),
      ...received.map(({ body }) => body.max_tokens),
    ];
  };
  const affords = (tokens) =>
    upTo(
      tokens,
      402,
      `This request requires more credits, or fewer max_tokens. You requested up to 8000 tokens, but can only afford ${tokens}.`,
    );
  expect(
    await caps(upTo(3000, 400, "This model's maximum context length is 8192 tokens.")),
  ).toEqual(["Hello", 8000, 4000, 2000]);
  expect(await caps(affords(3919))).toEqual(["Hello", 8000, 3919]);
  expect(await caps(affords(12))).toEqual(["low_credit", 8000]);
});

test("an address without the /v1 under which LM Studio serves still works", async () => {
  const { reply } = await served((out, request, count) =>
    request.path.startsWith("/v1/")
      ? hello(out, request, count)
      : sendJson(out, 200, { error: `Unexpected endpoint or method. (POST ${request.path})` }),
  );
  expect((await reply).text).toBe("Hello");
});

describe("tools", () => {
  test.each([
    [400, "registry.ollama.ai/library/gemma3:4b does not support tools"],
    [400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
    [404, 'No endpoints found that support tool use. Try disabling "look".'],
    [500, "tools param requires --jinja flag"],
  ])("that are refused with %i %s are done without", async (status, message) => {
    const look = tool({ inputSchema: z.object({}), execute: () => "seen" });
    const { reply, received } = await served(
      (out, request, count) =>
        request.body.tools
          ? sendJson(out, status, { error: { message } })
          : hello(out, request, count),
      { tools: { look } },
    );
    expect((await reply).text).toBe("Hello");
    expect(JSON.stringify(received.slice(1))).toContain("You have no tools");
  });

  test("are withdrawn at the last step, and every step is a call", async () => {
    let runs = 0;
    const look = tool({ inputSchema: z.object({}), execute: () => `seen ${++runs}` });
    const { reply, received } = await served(
      (response, request, count) => {
        if (request.body.tool_choice === "none") return hello(response, request, count);
        const call = { index: 0, id: `c${count}`, function: { name: "look", arguments: "{}" } };
        sendEvents(response, [
          { choices: [{ delta: { tool_calls: [call] } }] },
          ends(3, "tool_calls"),
        ]);
      },
      { tools: { look } },
    );
    expect(await reply).toMatchObject({
      text: "Hello",
      usage: { modelCalls: 8, outputTokens: 24 },
    });
    expect(runs).toBe(7);
    expect(JSON.stringify(received.at(-1)?.body.messages)).toContain("seen 7");
  });
});

describe("failures", () => {
  test.each([
    [404, "The model `x` does not exist", "unknown_model"],
    [400, "x is not a valid model ID", "unknown_model"],
    [410, "Gone", "retired_model"],
    [400, "API key not valid. Please pass a valid API key.", "bad_key"],
    [400, "This model's maximum context length is 8192 tokens", "prompt_too_long"],
    [400, "prompt is too long: 210000 tokens", "prompt_too_long"],
    [429, "insufficient_quota", "out_of_credit"],
    [429, "enforced_spend_limit_reached", "out_of_credit"],
    [400, "You have reached your specified workspace API usage limits.", "out_of_credit"],
    [429, "Rate limit exceeded: free-models-per-day", "daily_quota"],
    [403, "Not for you", "model_forbidden"],
    [400, "Something else", "model_refused"],
  ])("%i %s is %s, and is not tried again", async (status, message, code) => {
    const { reply, received } = await served((out) =>
      sendJson(out, status, { error: { message } }),
    );
    expect(await faultOf(reply)).toMatchObject({ code, message: expect.stringContaining(message) });
    expect(received).toHaveLength(1);
  });

  test.each([
    ["0", 6],
    ["3600", 1],
  ])("a lasting rate limit with retry-after %s is named after %i calls", async (after, calls) => {
    const { reply, received } = await served((out) =>
      sendJson(out, 429, {}, { "retry-after": after }),
    );
    expect((await faultOf(reply)).code).toBe("rate_limited");
    expect(received).toHaveLength(calls);
  });

  test("a reply that breaks off starts again from nothing", async () => {
    const { shown, onDelta } = screen();
    const { reply } = await served(
      (out, request, count) =>
        count === 1 ? sendEvents(out, [says("A false start")]) : hello(out, request, count),
      { onDelta },
    );
    expect(await reply).toMatchObject({ text: "Hello", usage: { modelCalls: 1 } });
    expect(shown.text).toBe("Hello");
  });

  test.each<[string, Handler]>([
    ["before its headers", () => {}],
    ["in mid-reply", (out) => out.writeHead(200).write(asEvents([says("Hel")]))],
  ])("a server that falls silent %s has stalled", async (_, handler) => {
    const { reply } = await served(handler, { retry: false }, { JURY_STALL_SECONDS: "0.1" });
    expect((await faultOf(reply)).code).toBe("model_stalled");
  });

  test("a server that drops the connection is unreachable", async () => {
    const { reply } = await served((response) => response.destroy(), { retry: false });
    expect((await faultOf(reply)).code).toBe("model_unreachable");
  });

  test("an abort hangs up, and is no fault", async () => {
    const stop = new AbortController();
    const hungUp = Promise.withResolvers<void>();
    const { reply } = await served(
      (out) =>
        out
          .on("close", hungUp.resolve)
          .writeHead(200)
          .write(asEvents([says("Hel")])),
      { signal: stop.signal, onDelta: () => stop.abort(new Error("Cancelled")) },
    );
    await expect(reply).rejects.toThrow("Cancelled");
    await hungUp.promise;
  });

  test.each([
    ["gpt-5", "bad_model_name"],
    ["openai:", "bad_model_name"],
    ["openai:gpt-5", "missing_key"],
    ["compatible:x", "missing_base_url"],
    ["embedded", "provider_unavailable"],
  ])("%s with nothing set up is %s", async (model, code) => {
    expect((await faultOf(ask({}, model))).code).toBe(code);
  });
});

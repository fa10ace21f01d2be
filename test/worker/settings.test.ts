import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { fenced, Hold, type ScriptedModel, startScriptedModel } from "../support/scripted-model.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { type Handler, loopback, sendJson } from "../unit/models/loopback.ts";
import { slow, firstOrAll } from "../support/slow.ts";

let model: ScriptedModel;
let server: TestServer;

const get = async (path: string) => (await server.fetch(path)).json();
const put = (change: object) =>
  server.fetch("/api/settings", {
    method: "PUT",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(change),
  });
const tryOut = async (body: object) => (await server.post("/api/settings/test", body)).json();
const sayOk: Handler = (out) => sendJson(out, 200, { choices: [{ message: { content: "OK" } }] });

beforeAll(async () => {
  model = await startScriptedModel({});
  server = await startServer({ model, env: { JURY_STALL_SECONDS: "3" } });
});

beforeEach(async () => {
  model.use({});
  const unset = { key: null, baseUrl: null };
  const providers = { compatible: unset, ollama: unset, openai: unset };
  await put({ preset: null, budget: {}, models: {}, providers });
});

afterAll(async () => {
  await server.close();
  await model.close();
});

test("keeps what is saved and what a change leaves out, and never shows a key", async () => {
  await put({ preset: "twelve", providers: { openai: { key: "sk-secret-one" } } });
  const saved = await (
    await put({ budget: { calls: 9 }, models: { tester: "openai:gpt-5" } })
  ).json();
  expect(saved).toMatchObject({
    preset: "twelve",
    budget: { calls: 9 },
    models: { tester: "openai:gpt-5" },
    providers: {
      openai: { key: "settings" },
      compatible: { key: "environment" },
      google: { key: null },
    },
    defaults: { preset: "standard", model: "compatible:scripted" },
  });
  expect(await get("/api/settings")).toEqual(saved);
  expect(JSON.stringify(saved) + server.output()).not.toMatch(/sk-secret-one|scripted-key/);
});

test("health names a model that lacks its key", async () => {
  expect((await get("/api/health")).model).toMatchObject({
    id: "compatible:scripted",
    ready: true,
  });
  await put({ models: { reviewer: "google:gemini" } });
  expect((await get("/api/health")).model).toMatchObject({
    ready: false,
    fault: { code: "missing_key" },
  });
});

test("no key follows a changed address", async () => {
  const [first, second] = [await loopback(sayOk), await loopback(sayOk)];
  const callAfter = async (compatible: object) => {
    await put({ providers: { compatible } });
    expect(await tryOut({ model: "compatible:x" })).toMatchObject({ ok: true });
  };
  await callAfter({ baseUrl: first.url });
  await callAfter({ key: "for-the-first" });
  await tryOut({ model: "compatible:x", providers: { compatible: { baseUrl: second.url } } });
  await callAfter({ baseUrl: second.url });
  const keysAt = ({ received }: typeof first) =>
    received.map(({ headers }) => headers.authorization);
  expect(keysAt(first)).toEqual([undefined, "Bearer for-the-first"]);
  expect(keysAt(second)).toEqual([undefined, undefined]);
});

test("a connection test gives the fault, and saves nothing", async () => {
  model.use({ test: { status: 401, text: "Bad key: wrong-key" } });
  const providers = { compatible: { key: "wrong-key" } };
  const result = await tryOut({ model: "compatible:scripted", providers });
  expect(result).toMatchObject({ ok: false, fault: { code: "bad_key" } });
  expect(JSON.stringify(result)).not.toContain("wrong-key");
  expect((await get("/api/settings")).providers.compatible.key).toBe("environment");
});

test.each(
  firstOrAll<[string, Handler]>([
    ["model_unreachable", (response) => response.destroy()],
    ["model_stalled", (response) => response.writeHead(200).write(": wait\n\n")],
  ]),
)("the Worker's own fetch reports %s", async (code, handler) => {
  const providers = { compatible: { baseUrl: (await loopback(handler)).url } };
  expect(await tryOut({ model: "compatible:x", providers })).toMatchObject({ fault: { code } });
});

test.each([
  [{ models: { tester: "gpt-5" } }, /provider:model/],
  [{ providers: { compatible: { baseUrl: "ftp://models.test" } } }, /http:\/\//],
  [{ providers: { openai: { key: "two words" } } }, /one word/],
  [{ budget: { calls: 0 } }, /calls/],
  [{ presett: "quick" }, /presett/],
])("refuses %j, and keeps none of the change", async (change, reason) => {
  const response = await put({ preset: "quick", ...change });
  expect(response.status).toBe(400);
  expect((await response.json()).error.message).toMatch(reason);
  expect((await get("/api/settings")).preset).toBeNull();
});

test("offers what is at hand, and calls no provider to do so", async () => {
  const local = await loopback((out, { path }) =>
    sendJson(
      out,
      200,
      path === "/api/tags"
        ? { models: [{ name: "tiny:1b" }, { name: "coder:7b" }] }
        : { data: [{ id: "text-embed" }, { id: "studio" }] },
    ),
  );
  const paid = await loopback(sayOk);
  const openai = { key: "sk-one", baseUrl: paid.url };
  await put({
    providers: {
      ollama: { baseUrl: local.url },
      compatible: { baseUrl: `${local.url}/v1` },
      openai,
    },
  });
  const { offers } = await get("/api/settings/offers");
  expect(offers).toMatchObject([
    { model: "ollama:coder:7b", isPaid: false },
    { model: "compatible:studio", isPaid: false },
    { source: "OpenAI", isPaid: true },
  ]);
  expect(paid.received).toEqual([]);
  await put(offers[0].change);
  expect((await get("/api/health")).model.id).toBe("ollama:coder:7b");
});

describe("the reading of a message", () => {
  const CODE = 'API_KEY = "sk-live-4f9a8b7c6d5e4f3a2b1c"\ndef add(a, b):\n    return a - b';
  const task = `con 2 y 3 debería dar 5\n${fenced("python", CODE)}`;
  const read = async (body: object) => (await server.post("/api/readings", body)).json();

  test("is the architect's, who sees no secret, and files nothing", async () => {
    model.use({ read: "Label: bug\nExample: f(2, 3) -> 5" });
    await put({ models: { architect: "compatible:reader" } });
    const before = await get("/api/cases");
    expect(await read({ task, preset: "quick" })).toMatchObject({
      kind: "fix",
      language: "python",
      tests: ["assert add(2, 3) == 5"],
    });
    expect(model.calls).toMatchObject([{ turn: "read", role: "architect", model: "reader" }]);
    expect(model.calls[0].prompt).toMatch(/API_KEY = "SECRET_1_HIDDEN"/);
    expect(await get("/api/cases")).toEqual(before);
    expect((await read({ task, kind: "test" })).kind).toBe("test");
  });

  test("is unsure where no model answers, and asks for what is missing", async () => {
    model.use({ read: { status: 500 } });
    expect(await read({ task })).toMatchObject({
      kind: null,
      others: expect.arrayContaining(["fix", "judge"]),
    });
    expect(await read({ task: "Make my parser faster" })).toMatchObject({
      kind: "improve",
      lacks: expect.stringContaining("Paste it"),
    });
    await put({ models: { architect: "none", developer: "none" } });
    expect((await (await server.post("/api/cases", { task })).json()).error.code).toBe(
      "unclear_kind",
    );
  });

  test("is corrected by filing the same request again, which stops the first case", async () => {
    model.use({ read: "Label: question", answer: { hold: new Hold() } });
    const request = {
      task: "add(2, 3) should give 5, no?",
      files: { "sums.py": "def add(a, b):\n    return a + b\n" },
    };
    const { id } = await server.json("/api/cases", request);
    const second = await server.json(`/api/cases/${id}/refile`, { kind: "judge" });
    expect(await get(`/api/cases/${second.id}?wait=60`)).toMatchObject({
      kind: "judge",
      verdict: { outcome: "verified" },
    });
    expect(await get(`/api/cases/${id}`)).toMatchObject({
      status: "cancelled",
      usage: { modelCalls: 1 },
    });
  });
});

test("offers the chat models of an Ollama", async () => {
  expect(await get("/api/settings/ollama")).toEqual({ found: false, models: [] });
  const models = ["qwen2.5-coder:7b", "nomic-embed-text", "llama3.2:1b"].map((name) => ({ name }));
  const { url } = await loopback((response) => sendJson(response, 200, { models }));
  await put({ providers: { ollama: { baseUrl: url } } });
  expect(await get("/api/settings/ollama")).toEqual({
    found: true,
    models: [
      { model: "ollama:qwen2.5-coder:7b", small: false },
      { model: "ollama:llama3.2:1b", small: true },
    ],
  });
});

test("an embedded model chosen in the settings starts, and answers", {
  ...slow,
  timeout: 900_000,
}, async () => {
  const embedded = "embedded:HuggingFaceTB/SmolLM2-135M-Instruct";
  await put({ models: { tester: embedded } });
  const phase = async () => (await get("/api/health")).model.phase;
  await expect.poll(phase, { timeout: 840_000, interval: 300 }).toMatch(/ready|failed/);
  expect(await tryOut({ model: embedded })).toMatchObject({ ok: true });
});

import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { type ScriptedModel, startScriptedModel } from "../support/scripted-model.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { type Handler, loopback, sendJson } from "../unit/models/loopback.ts";
import { slow } from "../support/slow.ts";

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

test.each<[string, Handler]>([
  ["model_unreachable", (response) => response.destroy()],
  ["model_stalled", (response) => response.writeHead(200).write(": wait\n\n")],
])("the Worker's own fetch reports %s", async (code, handler) => {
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

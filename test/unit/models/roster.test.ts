import { expect, test } from "vitest";
import { connectionTo, normalUrl } from "../../../src/models/connection.ts";
import { isSmall } from "../../../src/models/model-name.ts";
import { rosterFrom } from "../../../src/models/roster.ts";

const LAPTOP = { JURY_HOST_URL: "http://host.invalid" };

function roster(env: object, settings = {}) {
  const unset = { format: 1, preset: null, budget: {}, models: {}, providers: {} } as const;
  return rosterFrom(env, { ...unset, ...settings });
}

test("a laptop has the embedded model, whatever keys lie about", () => {
  expect(roster({ ...LAPTOP, OPENAI_API_KEY: "key" })).toMatchObject({
    preset: "quick",
    models: { tester: [{ model: "embedded", small: true }] },
  });
});

test("a deployment spreads its seats over Workers AI", () => {
  const { preset, models } = roster({});
  expect(preset).toBe("standard");
  expect(models.developer.map(({ model }) => model.split(":")[0])).toEqual(
    Array(3).fill("workers-ai"),
  );
});

test("none seats nobody", () => {
  expect(Object.values(roster({ JURY_MODEL: "none" }).models).flat()).toEqual([]);
});

test("settings lie over JURY_MODEL, role by role", () => {
  const settings = { preset: "twelve", budget: { calls: 9 }, models: { tester: "google:g" } };
  expect(roster({ JURY_MODEL: "openai:a, ollama:b:1b" }, settings)).toMatchObject({
    preset: "twelve",
    budget: { calls: 9 },
    models: {
      developer: [
        { model: "openai:a", small: false },
        { model: "ollama:b:1b", small: true },
      ],
      tester: [{ model: "google:g" }],
    },
  });
});

test.each([
  ["ollama:qwen2.5-coder:1.5b", true],
  ["ollama:llama3.2:3b-instruct-q4_K_M", true],
  ["compatible:SmolLM2-135M-Instruct", true],
  ["ollama:gemma3n:e2b", true],
  ["ollama:phi3:3.8b", false],
  ["ollama:llama2:13b", false],
  ["openrouter:qwen/qwen3-30b-a3b", false],
  ["compatible:Qwen2.5-7B-Instruct-1M", false],
  ["ollama:mixtral:8x7b", false],
  ["openai:gpt-5-mini", false],
])("%s is small: %s", (model, small) => {
  expect(isSmall(model)).toBe(small);
});

test.each([
  ["ollama", "0.0.0.0", "http://127.0.0.1:11434"],
  ["ollama", "box:80", "http://box"],
  ["ollama", "https://box/v1/", "https://box"],
  ["compatible", "https://a.test/v1/chat/completions", "https://a.test/v1"],
  ["compatible", "a.test/v1", undefined],
  ["compatible", "https://me:secret@a.test", undefined],
  ["compatible", "file:///models", undefined],
] as const)("the %s address %s reads as %s", (provider, written, url) => {
  expect(normalUrl(provider, written)).toBe(url);
});

test("a stored key does not follow the server's address when that changes", () => {
  const stored = { key: { value: "stored", baseUrl: "https://old.test" } };
  const keyAt = (JURY_BASE_URL: string) =>
    connectionTo("compatible", { JURY_BASE_URL }, stored).key;
  expect(keyAt("https://old.test/")).toBe("stored");
  expect(keyAt("https://new.test")).toBeUndefined();
});

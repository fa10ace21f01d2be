import { expect, it } from "vitest";
import type { Files } from "../../../src/core/record/files.ts";
import { saveFiles } from "../../../src/projects/save.ts";
import { projectStore } from "../../../src/projects/store.ts";
import { projectTools } from "../../../src/jury/project-tools.ts";
import { ALREADY_INSTALLED } from "../../../src/sandbox/contract.ts";
import { memoryBucket } from "../../support/memory-bucket.ts";

const TOKEN = `ghp_${"a1B2c3D4e5".repeat(4)}`;

const SECRET = { placeholder: "SECRET_1_HIDDEN", value: TOKEN, name: "KEY", paths: ["b.py"] };

async function toolsOver(stored: Files, files: Files = {}) {
  const env = memoryBucket();
  const { id: projectId } = await saveFiles(env, "me", stored);
  const tools = projectTools({
    store: projectStore(env, "me"),
    sandbox: { run: async () => ({ ...ALREADY_INSTALLED, stdout: `${"x".repeat(1e5)} ${TOKEN}` }) },
    workspace: { language: "text", mainFile: "", files, projectId, secrets: [SECRET] },
  });
  return async (name: string, input: object): Promise<string> =>
    tools[name]?.execute?.(input, { toolCallId: "call", messages: [], context: undefined });
}

it("lists a small folder whole, and a large one by its children", async () => {
  const many = Array.from({ length: 300 }, (_, index) => [`data/${index}.txt`, ""]);
  const use = await toolsOver({ "lib/a.py": "", "main.py": "", ...Object.fromEntries(many) });
  expect(await use("list", { folder: "." })).toBe("data/ (300 files)\nlib/ (1 file)\nmain.py");
  expect(await use("list", { folder: "/workspace/lib/" })).toBe("lib/a.py");
  expect(await use("list", { folder: "data" })).toMatch(/\n100 more are not shown.$/);
});

it("searches and reads the workspace's own files over the project's", async () => {
  const use = await toolsOver({ "a.py": "old(\n", "b.py": "x\n  Old(1)\n" }, { "a.py": "new\n" });
  expect(await use("search", { text: "old(" })).toBe("b.py:2: Old(1)");
  expect(await use("read", { path: "./a.py" })).toBe("a.py, lines 1 to 1 of 1:\nnew");
  expect(await use("read", { path: "../a.py" })).toBe(
    "../a.py does not exist, or is not a text file.",
  );
});

it("bounds what each call gives", async () => {
  const use = await toolsOver({ "long.py": "x = 1\n".repeat(1000), "wide.js": "x".repeat(1e6) });
  expect((await use("search", { text: "x" })).split("\n")).toHaveLength(41);
  expect(await use("read", { path: "long.py", startLine: 11 })).toContain(
    "lines 11 to 410 of 1000",
  );
  expect((await use("read", { path: "wide.js" })).length).toBeLessThan(16_100);
  expect((await use("run", { command: "make" })).length).toBeLessThan(8100);
});

it("shows no secret, not even to a search for its start", async () => {
  const use = await toolsOver({ "a.py": "" }, { "b.py": `KEY = "${TOKEN}"\n` });
  expect(await use("search", { text: "ghp_a1" })).toBe("No line holds that text.");
  expect(await use("read", { path: "b.py" })).toContain('KEY = "SECRET_1_HIDDEN"');
  expect(await use("run", { command: "cat b.py" })).toMatch(/x SECRET_1_HIDDEN$/);
});

it("stops running commands after the turn's fourth", async () => {
  const use = await toolsOver({ "a.py": "" });
  for (let run = 0; run < 4; run++) expect(await use("run", { command: "true" })).toMatch(/^Exit/);
  expect(await use("run", { command: "true" })).toContain("4 runs are used up");
});

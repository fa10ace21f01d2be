import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { countProcesses } from "../contract/sandbox/machine.ts";
import { startServer, type TestServer } from "../support/server.ts";

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

test("a stored project reaches the sandbox, and its runs are in the history", async () => {
  const files = { "sums.test.js": 'require("node:test")("adds", () => {});' };
  const { id, testCommand } = await (await server.post("/api/projects", { files })).json();
  const request = { type: "testing", projectId: id, testCommand };
  const { taskId } = await (await server.post("/api/orchestrate", request)).json();
  const task = await (await server.fetch(`/api/tasks/${taskId}?wait=50`)).json();
  expect(task.result.results).toEqual([{ name: "sums.test.js > adds", status: "pass" }]);

  const { sandbox } = await (await server.fetch("/api/status")).json();
  expect(sandbox.backend).toBe("bubblewrap");
  expect(sandbox.runs[0]).toMatchObject({
    command: expect.stringContaining(testCommand),
    exitCode: 0,
  });
  expect(sandbox.runs[0].cpuMs).toBeGreaterThan(0);
  expect(sandbox.runs[0].peakMemoryMb).toBeGreaterThan(10);
});

test("cancelling a case ends its running command", async () => {
  const mark = randomUUID();
  const files = { "sums.js": "", "sums.test.js": "" };
  const testCommand = `sh -c 'sleep 50; : ${mark}'`;
  const request = { task: "Which is right?", kind: "judge", files, testCommand };
  const candidates = ["1", "2"].map((code) => ({ files: { "sums.js": code } }));
  const { id } = await (await server.post("/api/cases", { ...request, candidates })).json();
  await expect.poll(() => countProcesses(mark), { timeout: 30_000 }).toBeGreaterThan(0);
  await server.post(`/api/cases/${id}/cancel`);
  await expect.poll(() => countProcesses(mark), { timeout: 10_000 }).toBe(0);
  // A Workflow tries again after a quarter of a second.
  await setTimeout(1000);
  expect(countProcesses(mark)).toBe(0);
});

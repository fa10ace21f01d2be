import { afterAll, beforeAll, expect, test } from "vitest";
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

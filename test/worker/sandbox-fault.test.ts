import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { type AcceptedTask, TaskView } from "../../src/core/api/tasks.ts";
import { startBuiltWorker } from "../../src/local/built-worker.ts";
import { slow } from "../support/slow.ts";

test("a dead sandbox is tried four times, and is never taken for wrong code", slow, async () => {
  let runs = 0;
  const deadHost = createServer((request, response) => {
    if (request.url === "/sandbox/run") runs++;
    response.writeHead(503).end();
  });
  await once(deadHost.listen(0, "127.0.0.1"), "listening");
  const statePath = mkdtempSync(join(tmpdir(), "code-jury-fault-"));
  const worker = await startBuiltWorker({
    host: "127.0.0.1",
    port: 0,
    statePath,
    variables: { JURY_HOST_URL: `http://127.0.0.1:${(deadHost.address() as AddressInfo).port}` },
    log: () => undefined,
  });
  onTestFinished(async () => {
    await worker.close();
    deadHost.close();
    rmSync(statePath, { recursive: true, force: true });
  });

  const body = { type: "solution_validation", language: "python", code: "", tests: ["pass"] };
  const accepted = await fetch(`${worker.url}/api/orchestrate`, {
    method: "POST",
    body: JSON.stringify(body),
  });
  const { taskId } = (await accepted.json()) as AcceptedTask;
  const answer = await fetch(`${worker.url}/api/tasks/${taskId}?wait=45`);

  expect(TaskView.parse(await answer.json())).toMatchObject({
    status: "failed",
    result: null,
    error: { code: "sandbox_failed", message: expect.stringContaining("503") },
  });
  expect(runs).toBe(4);
});

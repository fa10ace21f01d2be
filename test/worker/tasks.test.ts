import { readdirSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CaseView } from "../../src/core/api/cases.ts";
import { Metrics, Status } from "../../src/core/api/status.ts";
import { type AcceptedTask, type TaskMessage, TaskView } from "../../src/core/api/tasks.ts";
import { listen } from "../support/connections.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { slow } from "../support/slow.ts";

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

const ADD = "def add(a, b):\n    return a + b\n";
const SOON = { timeout: 30_000 };
const LONG = { timeout: 180_000 };

function validation(code: string, tests: string[], rest: object = {}): object {
  return { type: "solution_validation", language: "python", code, tests, ...rest };
}

function sleeper(seconds: number): object {
  const limits = { timeoutMs: 600_000 };
  return validation("import time", [`time.sleep(${seconds})`], { limits });
}

async function submit<Answer = AcceptedTask>(body: object): Promise<Answer> {
  const response = await server.post("/api/orchestrate", body);
  expect(response.status).toBe(202);
  return (await response.json()) as Answer;
}

async function read(id: string | undefined, wait = 45): Promise<TaskView> {
  return TaskView.parse(await (await server.fetch(`/api/tasks/${id}?wait=${wait}`)).json());
}

async function run(body: object): Promise<TaskView> {
  return read((await submit(body)).taskId);
}

/** A judge case, which needs no model. Its second candidate is right. */
async function fileCase(addend: number): Promise<string> {
  const filed = await server.post("/api/cases", {
    task: "Which is right?",
    language: "python",
    tests: [`assert add(${addend}, 3) == ${addend + 3}`],
    candidates: [{ code: ADD.replace("+", "-") }, { code: ADD }],
  });
  return ((await filed.json()) as { id: string }).id;
}

async function verdictOf(id: string): Promise<CaseView["verdict"]> {
  return CaseView.parse(await (await server.fetch(`/api/cases/${id}?wait=120`)).json()).verdict;
}

async function status(): Promise<Status> {
  return Status.parse(await (await server.fetch("/api/status")).json());
}

describe("solution_validation", () => {
  test("wrong code is completed and not valid, with each test in order", async () => {
    const tests = Array.from({ length: 12 }, (_, n) => `assert add(${n}, 1) < 11`);
    const task = await run(validation(ADD, tests));
    const statuses = [...Array<string>(10).fill("pass"), "wrong", "wrong"];
    expect(task).toMatchObject({
      status: "completed",
      result: { valid: false, tests: statuses.map((status) => ({ status })) },
    });
  });

  test("a repeat comes from the cache, unless it timed out", async () => {
    const right = validation(ADD, ["assert add(2, 2) == 4"]);
    expect(await run(right)).toMatchObject({ cached: false, result: { valid: true } });
    expect(await run(right)).toMatchObject({ cached: true, result: { valid: true } });

    const endless = validation(ADD, ["while True: pass"], { limits: { timeoutMs: 200 } });
    await run(endless);
    const again = await run(endless);
    expect(again).toMatchObject({ cached: false, result: { tests: [{ status: "timeout" }] } });
  });

  test("code that passes its tests can miss its requirements", async () => {
    const code = "import time\ndef f(x):\n    if x:\n        return 1\n    time.sleep(0.05)\n";
    const requirements = { maxTimeMs: 10, maxMemoryMb: 4000, minCoveragePercent: 100 };
    const { result } = await run(validation(code, ["assert f(0) is None"], { requirements }));
    expect(result).toMatchObject({
      valid: false,
      tests: [{ status: "pass" }],
      requirements: [
        { name: "maxTimeMs", met: false },
        { name: "maxMemoryMb", met: true },
        { name: "minCoveragePercent", met: false },
      ],
    });
  });

  test("TypeScript's types are checked only when that is asked for", slow, async () => {
    const untyped = validation("function f(x) { return x; }", ["assert.equal(f(1), 1)"], {
      language: "typescript",
    });
    expect((await run(untyped)).result.valid).toBe(true);
    expect((await run({ ...untyped, checkTypes: true })).result.valid).toBe(false);
  });

  test("a language that cannot run here fails, and says so", async () => {
    const task = await run(validation("", ["1"], { language: "cobol" }));
    expect(task).toMatchObject({ status: "failed", result: null });
    expect(task.error?.message).toMatch(/cobol/i);
  });
});

describe("error_recreation", () => {
  const code = "def mean(xs):\n    return sum(xs) / len(xs)\n\nprint(mean([]))\n";
  const recreation = { type: "error_recreation", language: "python", code };

  test.each([
    ["ZeroDivisionError: division by zero", true],
    [undefined, true],
    ["KeyError: 'name'", false],
  ])("with the error %s", async (error, errorRecreated) => {
    const task = await run({ ...recreation, error });
    expect(task).toMatchObject({ status: "completed", result: { errorRecreated } });
  });

  test("code that runs recreates nothing", async () => {
    const { result } = await run({ ...recreation, code: ADD });
    expect(result).toMatchObject({ errorRecreated: false });
  });
});

describe("testing", () => {
  function suite(expected: number): object {
    const source = `import { test } from "node:test";
      import assert from "node:assert";
      test("adds", () => assert.equal(1 + 1, ${expected}));`;
    return { type: "testing", files: { "sum.test.mjs": source }, testCommand: "node --test" };
  }

  test("a batch gives a result for each task", async () => {
    const { tasks } = await submit<{ tasks: AcceptedTask[] }>({ tasks: [suite(2), suite(3)] });
    const [right, wrong] = await Promise.all(tasks.map((task) => read(task.taskId)));
    expect(right?.result).toMatchObject({ passed: true, results: [{ status: "pass" }] });
    expect(wrong?.result).toMatchObject({ passed: false, results: [{ status: "fail" }] });
  });

  test("a path that leaves the workspace is refused", async () => {
    const response = await server.post("/api/orchestrate", { ...suite(2), files: { "../a": "" } });
    expect(response.status).toBe(400);
  });
});

test("a subscriber sees each change of status, and a follow-on waits for its task", async () => {
  const subscriber = await listen<TaskMessage>(`${server.url}/api/tasks/socket`);
  subscriber.send({ type: "cf_agent_state", state: { written: true } });
  subscriber.send({ type: "rpc", id: "1", method: "cancel", args: ["x"] });
  const followOn = { type: "solution_validation", tests: ["assert add(5, 5) == 10"] };
  const accepted = await submit(validation(ADD, ["assert add(4, 4) == 8"], { followOn }));
  const { taskId, followOnTaskId } = accepted;
  expect(await read(followOnTaskId)).toMatchObject({ result: { valid: true } });

  const changes = (): string[][] =>
    subscriber.messages.filter(({ type }) => type === "task").map((m) => [m.taskId, m.status]);
  await expect.poll(changes).toEqual([
    [taskId, "pending"],
    [followOnTaskId, "pending"],
    [taskId, "running"],
    [taskId, "completed"],
    [followOnTaskId, "running"],
    [followOnTaskId, "completed"],
  ]);
  expect(subscriber.messages).toContainEqual(expect.objectContaining({ id: "1", success: false }));
  expect(subscriber.messages).toContainEqual(
    expect.objectContaining({ type: "cf_agent_state_error" }),
  );
  subscriber.close();

  const late = await listen<TaskMessage>(`${server.url}/api/tasks/${taskId}/socket`);
  await expect.poll(() => late.messages).toEqual([{ type: "task", taskId, status: "completed" }]);
  late.close();
});

test("status and metrics report the work, and no Workflow instance is left", async () => {
  const { tasks, workflows, sandbox } = await status();
  expect(new Set(tasks.map((task) => task.agent)).size).toBe(3);
  expect(workflows).toEqual([]);
  expect(sandbox.runs.length).toBeGreaterThan(0);

  const { checks } = Metrics.parse(await (await server.fetch("/api/metrics")).json());
  expect(checks).toMatchObject({ total: tasks.length, cacheHits: 1, byStatus: { failed: 1 } });

  const instances = (): string[] =>
    readdirSync(server.data, { recursive: true, encoding: "utf8" }).filter((path) =>
      /workflows.*[0-9a-f]{64}\.sqlite$/.test(path),
    );
  await expect.poll(instances, SOON).toEqual([]);
});

test("accepted tasks and cases finish after a crash", { ...slow, ...LONG }, async () => {
  const followOn = { type: "solution_validation", tests: ["assert time"] };
  const { taskId, followOnTaskId } = await submit({ ...sleeper(2), followOn });
  await expect.poll(async () => (await read(taskId, 0)).status, SOON).toBe("running");
  const justAccepted = await submit(validation(ADD, ["assert add(6, 6) == 12"]));
  const caseId = await fileCase(1);
  await server.restart();
  expect(await verdictOf(caseId)).toMatchObject({ outcome: "verified", winner: 1 });
  for (const id of [taskId, followOnTaskId, justAccepted.taskId]) {
    expect(await read(id)).toMatchObject({ status: "completed", result: { valid: true } });
  }
});

test("a case is decided while slow checks run and queue", LONG, async () => {
  const slow = Array.from({ length: 6 }, (_, index) => sleeper(300 + index));
  await submit({ tasks: slow });
  await submit({ tasks: slow });
  await expect.poll(async () => (await status()).workflows.length, SOON).toBe(8);

  expect(await verdictOf(await fileCase(2))).toMatchObject({ outcome: "verified", winner: 1 });

  const unfinished = (await status()).tasks.filter(
    (task) => task.caseId === null && ["pending", "running"].includes(task.status),
  );
  expect(unfinished).toHaveLength(12);
});

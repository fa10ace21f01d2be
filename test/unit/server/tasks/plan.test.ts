import { expect, test } from "vitest";
import { planTasks } from "../../../../src/server/tasks/plan.ts";

const recreate = { type: "error_recreation", language: "python", code: "1 / 0" };
const followOn = { type: "solution_validation", tests: ["assert True"] };

test("a follow-on waits for its task and takes over its fields", () => {
  const { tasks, answer } = planTasks({ ...recreate, followOn });
  expect(tasks[1]).toMatchObject({
    after: [tasks[0]?.id],
    request: { ...followOn, code: "1 / 0" },
  });
  expect(answer).toEqual({
    taskId: tasks[0]?.id,
    status: "accepted",
    followOnTaskId: tasks[1]?.id,
  });
});

test("a batch's follow-on waits for every task", () => {
  const { tasks } = planTasks({ tasks: [recreate, { ...recreate, code: "x" }], followOn });
  expect(tasks[2]).toMatchObject({ after: [tasks[0]?.id, tasks[1]?.id], request: { code: "x" } });
});

test("a bare array is a batch", () => {
  expect(planTasks([recreate, recreate]).answer).toMatchObject({ tasks: [{}, {}] });
});

test.each([
  [{}, /`type` is not valid.*solution_validation/],
  [null, /^The body is not valid/],
  [{ ...recreate, code: undefined }, /`code` is missing/],
  [
    { tasks: [recreate, { ...recreate, limits: { timeoutMs: -1 } }] },
    /`tasks\[1\].limits.timeoutMs`/,
  ],
  [{ ...recreate, followOn: { type: "testing" } }, /`followOn.testCommand` is missing/],
  [{ ...recreate, followOn: { ...followOn, followOn } }, /cannot have one of its own/],
  [{ ...recreate, ...followOn, tests: [] }, /at least one test/],
  [{ ...recreate, ...followOn, requirements: { maxTime: 5 } }, /"maxTime".*maxTimeMs/],
])("refuses %j", (body, message) => {
  expect(() => planTasks(body)).toThrow(message);
});

import { afterAll, beforeAll, expect, test } from "vitest";
import { fenced, Hold, startScriptedModel } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { slow } from "../support/slow.ts";

const ADD = fenced("python", "def add(a, b):\n    return a + b");
const TASK = "Write add(a, b) in Python. add(2, 3) gives 5.";

let model;
let server;

beforeAll(async () => {
  model = await startScriptedModel({});
  const env = { JURY_MODEL: "compatible:first,compatible:second", JURY_STALL_SECONDS: "4" };
  server = await startServer({ model, env });
});
afterAll(async () => {
  await server.close();
  await model.close();
});

const get = async (path) => (await server.fetch(path)).json();
const file = async (request) => (await (await server.post("/api/cases", request)).json()).id;
const decided = (id) => get(`/api/cases/${id}?wait=55`);

test(
  "models are spread over the seats, and a juror who stalls or is refused does not end the case",
  slow,
  async () => {
    const hold = new Hold();
    const replies = { "developer-1": { text: ADD, hold }, "developer-2": { status: 401 } };
    model.use({ propose: ({ seat }) => replies[seat] ?? ADD });
    const { verdict, usage } = await decided(await file({ task: TASK }));
    hold.release();

    expect(verdict.outcome).toBe("verified");
    expect(verdict.unchecked.filter((line) => line.includes("could not answer"))).toHaveLength(2);
    expect(usage.outputTokens).toBeGreaterThan(0);
    expect(new Set(model.calls.map((call) => `${call.seat} ${call.model}`))).toEqual(
      new Set([
        "architect-1 first",
        "developer-1 second",
        "developer-2 first",
        "developer-3 second",
        "reviewer-1 second",
        "tester-1 first",
      ]),
    );
  },
);

test("a follow-up whose example the code already meets keeps the code and the earlier tests", async () => {
  model.use({ propose: ADD });
  const parentId = await file({ task: TASK, preset: "quick" });
  const { verdict: before } = await decided(parentId);
  const { verdict } = await decided(await file({ task: "Now add(-1, 1) gives 0.", parentId }));
  expect(verdict).toMatchObject({ outcome: "verified", files: before.files });
  expect(verdict.checked[0]).toBe("Your tests: 2 of 2 passed.");
});

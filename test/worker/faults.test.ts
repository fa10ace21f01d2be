import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { crash } from "../support/crash.ts";
import { matter, matterNamedIn, scriptedReply } from "../support/scripted-cases.ts";
import { eventsOf, file, flawsOfCase, flawsOfTask, submitTask } from "../support/flaws.ts";
import { type Fate, type Sending, startMeddler } from "../support/meddler.ts";
import { Hold, startScriptedModel } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { firstOrAll, slow } from "../support/slow.ts";

/** By case or task. The next one to send anything gets `nextFate`. */
const fates = new Map<string, (sending: Sending) => Fate>();
let nextFate: ((sending: Sending) => Fate) | undefined;
const deadFor = new Set<string>();

let meddler;
let model;
let server;

beforeAll(async () => {
  meddler = await startMeddler((sending) => {
    if (sending.type === "sandbox")
      return deadFor.has(matterNamedIn(sending.command)) ? "refused" : [0];
    const { caseId } = sending.ticket;
    if (!fates.has(caseId)) fates.set(caseId, nextFate ?? (() => [0]));
    nextFate = undefined;
    return fates.get(caseId)(sending);
  });
  model = await startScriptedModel({});
  const env = { JURY_STALL_SECONDS: "4" };
  server = await startServer({ model, checkout: meddler.checkout, env });
});
afterAll(async () => {
  await server.close();
  await model.close();
  await meddler[Symbol.asyncDispose]();
});

/** Meddles with the first few sendings of one type. */
function first(type: Sending["type"], fate: Fate, count = 1): (sending: Sending) => Fate {
  let left = count;
  return (sending) => (sending.type === type && left-- > 0 ? fate : [0]);
}

// All run at once, since most of their time is spent waiting for a watchdog.
test(
  "messages that are lost, refused, repeated or late, and a model that fails, change no verdict",
  slow,
  async () => {
    const MODEL_FAULTS = [
      { status: 429, headers: { "retry-after": "1" } },
      { status: 500 },
      { cut: true },
      { hold: new Hold() },
    ];
    const spoiled = new Set();
    model.use((call) => {
      const reply = { text: scriptedReply(call) ?? "Nothing to add." };
      const asked = `${call.seat} ${call.turn}`;
      if (matterNamedIn(call.prompt) !== "half_plain_1" || spoiled.has(asked)) return reply;
      spoiled.add(asked);
      return call.turn === "propose" || call.turn === "tests"
        ? { ...reply, ...MODEL_FAULTS.pop() }
        : reply;
    });

    const work: Promise<string[]>[] = [];
    const begin = async (fate: typeof nextFate, start: () => Promise<Promise<string[]>[]>) => {
      nextFate = fate;
      work.push(...(await start()));
      await expect.poll(() => nextFate, { timeout: 20_000, interval: 5 }).toBeUndefined();
    };
    const noQueues = ({ type }: Sending): Fate => (type === "workflow" ? [0] : "refused");
    await begin(noQueues, async () => [flawsOfTask(server, await submitTask(server, "refused"))]);
    const meddlings = [
      first("check", [], 2),
      first("result", [], 2),
      first("workflow", "refused"),
      first("result", [6]),
      ({ type }: Sending): Fate => (type === "workflow" ? [0] : [0, 0, 1]),
    ];
    for (const [number, fate] of meddlings.entries()) {
      const judged = matter("judge", number);
      await begin(fate, async () => [flawsOfCase(server, await file(server, judged), judged)]);
    }
    const id = await file(server, matter("plain", 1));
    work.push(flawsOfCase(server, id, matter("plain", 1)));

    expect((await Promise.all(work)).flat()).toEqual([]);
    expect(MODEL_FAULTS).toEqual([]);
    const events = await eventsOf(server, id);
    expect(events.filter(({ type }) => type === "proposal.made")).toHaveLength(3);
    expect(events.filter(({ type }) => type === "turn.failed")).toEqual([]);
  },
);

test(
  "a dead sandbox gives a mistrial that names it, and the case resumes once it is back",
  slow,
  async () => {
    const judged = matter("judge", 99);
    deadFor.add(judged.name);
    const id = await file(server, judged);
    const { verdict } = await server.json(`/api/cases/${id}?wait=55`);
    expect(verdict).toMatchObject({ outcome: "mistrial", fault: { code: "sandbox_failed" } });

    deadFor.clear();
    await server.json(`/api/cases/${id}/resume`, {});
    const resumed = await server.json(`/api/cases/${id}?wait=55`);
    expect(resumed.verdict).toMatchObject({ outcome: "verified", winner: 1 });
  },
);

describe("after a crash", () => {
  test.each(firstOrAll([1, 2]))(
    "at seeded point %i, nothing is lost, doubled or asked again",
    async (seed) => {
      expect((await crash(server, model, 700 + seed)).flaws).toEqual([]);
    },
  );

  test("of the launcher alone, workerd ends too", async () => {
    server.process.kill("SIGKILL");
    const answers = () => server.fetch("/api/health").then(Boolean, () => false);
    await expect.poll(answers, { timeout: 10_000 }).toBe(false);
  });
});

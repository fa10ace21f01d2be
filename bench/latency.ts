// Times `standard` cases from filing to verdict, through the real queues, Workflows and sandbox.
// Parts: instant, remote (2 s a reply), late (the same, with 5 s added to each Workflow's start).
import { parseArgs } from "node:util";
import type { CaseView } from "../src/core/api/cases.ts";
import type { CaseEvent } from "../src/core/record/event.ts";
import { type MatterKind, matter, scriptedReply } from "../test/support/scripted-cases.ts";
import { startMeddler } from "../test/support/meddler.ts";
import { footprintOf, workerdOf } from "../test/support/processes.ts";
import { quantile } from "../src/core/quantile.ts";
import { startScriptedModel } from "../test/support/scripted-model.ts";
import { startServer, type TestServer } from "../test/support/server.ts";

const PARTS = {
  instant: { replyMs: 0, startSeconds: 0, cases: 21 },
  remote: { replyMs: 2000, startSeconds: 0, cases: 3 },
  late: { replyMs: 2000, startSeconds: 5, cases: 1 },
};
const KINDS: MatterKind[] = ["plain", "debated"];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { cases: { type: "string" }, timeline: { type: "boolean" } },
});

/** The most replies in a row, each asked for after the one before it had been heard. */
function longestChain(events: CaseEvent[]): number {
  const depths = new Map<string, number>();
  let longest = 0;
  for (const event of events) {
    if (event.type === "turn.requested") depths.set(event.turn.id, longest + 1);
    if (event.type === "turn.finished") longest = Math.max(longest, depths.get(event.turnId) ?? 0);
  }
  return longest;
}

/** From each order to its result, and how much of that the model or the sandbox took. */
function timeline(events: CaseEvent[]): { id: string; from: number; to: number; atWork: number }[] {
  const start = events[0]?.at ?? 0;
  const ordered = new Map<string, number>();
  return events.flatMap((event) => {
    if (event.type === "turn.requested") ordered.set(event.turn.id, event.at);
    if (event.type === "check.requested") ordered.set(event.check.id, event.at);
    if (event.type !== "turn.finished" && event.type !== "check.finished") return [];
    const [id, atWork] =
      event.type === "turn.finished" ? [event.turnId, event.reply.ms] : [event.checkId, event.ms];
    return { id, from: (ordered.get(id) ?? 0) - start, to: event.at - start, atWork };
  });
}

async function timeCase(server: TestServer, kind: MatterKind, number: number) {
  const { request, outcome } = matter(kind, number);
  const workerd = workerdOf(server);
  const cpuBefore = footprintOf(workerd).cpuMs;
  const began = performance.now();
  const { id } = await server.json<CaseView>("/api/cases", { ...request, preset: "standard" });
  const { verdict } = await server.json<CaseView>(`/api/cases/${id}?wait=120`);
  const ms = performance.now() - began;
  const cpuMs = footprintOf(workerd).cpuMs - cpuBefore;
  if (verdict?.outcome !== outcome) throw new Error(`${kind} ended ${JSON.stringify(verdict)}`);
  const { events } = await server.json<{ events: CaseEvent[] }>(`/api/cases/${id}/events`);
  return { ms, cpuMs, events };
}

async function measure(part: keyof typeof PARTS): Promise<object[]> {
  const { replyMs, startSeconds, cases } = PARTS[part];
  let isWarm = false;
  await using meddler =
    startSeconds > 0
      ? await startMeddler(({ type }) => [isWarm && type === "workflow" ? startSeconds : 0])
      : undefined;
  const model = await startScriptedModel(scriptedReply);
  const server = await startServer({ model, checkout: meddler?.checkout });
  try {
    const first = await timeCase(server, "plain", 0);
    console.log(`${part}: the first case after the start took ${Math.round(first.ms)} ms`);
    isWarm = true;
    model.use((call) => ({ text: scriptedReply(call) ?? "Nothing to add.", delayMs: replyMs }));

    const rows = [];
    for (const kind of KINDS) {
      const runs = [];
      for (let number = 1; number <= Number(flags.cases ?? cases); number++) {
        runs.push(await timeCase(server, kind, number));
      }
      const events = runs.at(-1)?.events ?? [];
      if (flags.timeline) console.table(timeline(events));
      const times = runs.map(({ ms }) => ms);
      const checks = runs.flatMap((run) => timeline(run.events)).filter(({ id }) => isCheck(id));
      const chainMs = longestChain(events) * replyMs;
      rows.push({
        part,
        kind,
        medianMs: quantile(times, 0.5),
        slowestMs: quantile(times, 1),
        chainMs,
        ratio: chainMs && Number((quantile(times, 0.5) / chainMs).toFixed(3)),
        transportMsACheck: quantile(
          checks.map(({ from, to, atWork }) => to - from - atWork),
          0.5,
        ),
        workerCpuMs: quantile(
          runs.map(({ cpuMs }) => cpuMs),
          0.5,
        ),
      });
    }
    return rows;
  } finally {
    await server.close();
    await model.close();
  }
}

const isCheck = (id: string): boolean => /^(validate|search)-/.test(id);

const rows: object[] = [];
for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  if (!(part in PARTS)) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  rows.push(...(await measure(part as keyof typeof PARTS)));
}
console.table(rows);

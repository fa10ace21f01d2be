// Puts the built product under load, with a scripted model. Each part can be run by its name.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { CaseEvent } from "../src/core/record/event.ts";
import {
  MATTER_KINDS,
  type Matter,
  matter,
  scriptedReply,
} from "../test/support/scripted-cases.ts";
import { eventsOf, file, flawsOfCase, flawsOfTask, submitTask } from "../test/support/flaws.ts";
import { footprintOf, workerdOf } from "../test/support/processes.ts";
import { quantile } from "../src/core/quantile.ts";
import { Hold, type ScriptedModel, startScriptedModel } from "../test/support/scripted-model.ts";
import { type ServerOptions, startServer, type TestServer } from "../test/support/server.ts";

type Api = Pick<TestServer, "json">;
type Part = (server: TestServer, model: ScriptedModel) => Promise<object[]>;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { cases: { type: "string" } },
});

/** Every kind of case in turn. */
function mixed(number: number): Matter {
  return matter(MATTER_KINDS[number % MATTER_KINDS.length] ?? "plain", number);
}

function report(flaws: string[]): boolean {
  for (const flaw of flaws) console.error(flaw);
  if (flaws.length > 0) process.exitCode = 1;
  return flaws.length === 0;
}

async function decide(server: Api, filed: Matter): Promise<{ ms: number; isRight: boolean }> {
  const began = performance.now();
  const flaws = await flawsOfCase(server, await file(server, filed), filed);
  return { ms: performance.now() - began, isRight: report(flaws) };
}

function summary(runs: { ms: number; isRight: boolean }[]): object {
  const times = runs.map(({ ms }) => ms);
  const right = runs.filter(({ isRight }) => isRight).length;
  return { cases: runs.length, right, medianMs: quantile(times, 0.5), lastMs: quantile(times, 1) };
}

/** Cases filed at the same moment. */
const crowd: Part = async (server) => {
  const numbers = Array.from({ length: Number(flags.cases ?? 50) }, (_, number) => number);
  return [summary(await Promise.all(numbers.map((number) => decide(server, mixed(number)))))];
};

/** One owner's cases, alone and then beside another's flood of cases and tasks. */
const flood: Part = async (server) => {
  const operator = server.as(/jury_[0-9a-f]{40}/.exec(server.output())?.[0] ?? "");
  const signUp = async (owner: string): Promise<Api> =>
    server.as((await operator.json<{ key: string }>("/api/keys", { name: owner, owner })).key);
  const [quiet, noisy] = [await signUp("quiet"), await signUp("noisy")];
  let filed = 0;
  const inTurn = async (goesOn: () => boolean): Promise<object> => {
    const runs = [];
    while (goesOn()) runs.push(await decide(quiet, matter("plain", ++filed)));
    return summary(runs);
  };
  await decide(quiet, matter("plain", 0));
  const alone = await inTurn(() => filed < 5);

  const numbers = Array.from({ length: Number(flags.cases ?? 40) }, (_, number) => 1000 + number);
  const cases = Promise.all(numbers.map((number) => decide(noisy, mixed(number))));
  const taskIds = Promise.all(
    numbers.flatMap((number) => [1, 2].map((copy) => submitTask(noisy, `task_${number}_${copy}`))),
  );
  // The flood has the server to itself at first.
  await sleep(3000);
  let isFlooded = true;
  void cases.then(() => (isFlooded = false));
  const beside = await inTurn(() => isFlooded);
  const theFlood = summary(await cases);
  for (const id of await taskIds) report(await flawsOfTask(noisy, id));
  return [
    { who: "alone", ...alone },
    { who: "beside the flood", ...beside },
    { who: "the flood", ...theFlood },
  ];
};

/** Sockets on one case's share link. A delay runs from an event's stamp to its arrival. */
const viewers: Part = async (server, model) => {
  await decide(server, matter("debated", 0));
  const hold = new Hold();
  model.use(async (call) => {
    await hold.wait();
    return { text: scriptedReply(call) ?? "Nothing to add.", chunkDelayMs: 50 };
  });
  const filed = matter("debated", 1);
  const id = await file(server, filed);
  const { token } = await server.json<{ token: string }>(`/api/cases/${id}/shares`, {});

  let liveFrom = Infinity;
  const delays: number[] = [];
  const watching = Array.from({ length: 200 }, async () => {
    const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/shares/${token}/socket`);
    const seen: number[] = [];
    socket.addEventListener("message", ({ data }) => {
      for (const { seq, at } of (JSON.parse(data) as { events?: CaseEvent[] }).events ?? []) {
        seen.push(seq);
        if (at >= liveFrom) delays.push(Date.now() - at);
      }
    });
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "follow", after: 0 }));
    while (seen.length === 0) await once(socket, "message");
    return { socket, seen };
  });
  const audience = await Promise.all(watching);
  liveFrom = Date.now();
  hold.release();
  report(await flawsOfCase(server, id, filed));
  await sleep(2000);

  const record = (await eventsOf(server, id)).map(({ seq }) => seq);
  const wholeAndInOrder = audience.filter(({ seen }) => seen.join() === record.join()).length;
  report(wholeAndInOrder < audience.length ? ["A viewer missed an event."] : []);
  for (const { socket } of audience) socket.close();
  const [medianMs, p95Ms, longestMs] = [0.5, 0.95, 1].map((share) => quantile(delays, share));
  const events = record.length;
  return [{ viewers: audience.length, events, wholeAndInOrder, medianMs, p95Ms, longestMs }];
};

/** Cases four at a time, with the server's memory and open files after each tenth of them. */
const soak: Part = async (server) => {
  const total = Number(flags.cases ?? 1000);
  const began = Date.now();
  const rows: object[] = [];
  let [filed, decided, right] = [0, 0, 0];
  const sample = (cases: number | string): void => {
    const [workerd, host] = [workerdOf(server), server.process.pid ?? 0].map(footprintOf);
    rows.push({
      cases,
      right,
      seconds: Math.round((Date.now() - began) / 1000),
      workerdMb: workerd?.memoryMb,
      workerdFiles: workerd?.openFiles,
      hostMb: host?.memoryMb,
      hostFiles: host?.openFiles,
    });
    console.log(JSON.stringify(rows.at(-1)));
  };
  const lanes = Array.from({ length: 4 }, async () => {
    while (filed < total) {
      if ((await decide(server, mixed(filed++))).isRight) right++;
      if (++decided % Math.ceil(total / 10) === 0) sample(decided);
    }
  });
  await Promise.all(lanes);
  await sleep(30_000);
  sample("30 s later");
  return rows;
};

const NO_LIMITS = {
  JURY_REQUESTS_PER_MINUTE: "off",
  JURY_OPEN_CASES: "off",
  JURY_DAILY_TOKENS: "off",
};
const PARTS: Record<string, [Part, ServerOptions?]> = {
  crowd: [crowd],
  flood: [flood, { args: ["--host", "127.0.0.1"], env: NO_LIMITS }],
  viewers: [viewers],
  soak: [soak],
};

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const [part, options] = PARTS[name] ?? [];
  if (!part) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  const model = await startScriptedModel(scriptedReply);
  const server = await startServer({ ...options, model });
  try {
    console.log(name);
    console.table(await part(server, model));
    const errors = server.output().match(/^.*"level":"error".*$/gm) ?? [];
    if (errors.length > 0) console.log(`${errors.length} errors logged, first: ${errors[0]}`);
  } finally {
    await server.close();
    await model.close();
  }
}

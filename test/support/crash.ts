import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { CasePage } from "../../src/core/api/history.ts";
import { foldEvents } from "../../src/core/case/fold.ts";
import { seededRandom } from "../../src/core/random.ts";
import type { CaseEvent } from "../../src/core/record/event.ts";
import { MATTER_KINDS, matter, matterNamedIn, scriptedReply } from "./scripted-cases.ts";
import { eventsOf, file, flawsOfCase, flawsOfTask, submitTask } from "./flaws.ts";
import type { ModelCall, ScriptedModel } from "./scripted-model.ts";
import type { TestServer } from "./server.ts";

export interface Crash {
  seed: number;
  kind: string;
  /** The last event that was stored, and the work that was under way. */
  after: string;
  underWay: string[];
  /** From the server being ready again to the end of the case and the task. */
  recoveryMs: number;
  flaws: string[];
}

/** Roughly how many events each kind of case has. */
const LENGTHS: Record<string, number> = { debated: 52, split: 36, hopeless: 50, judge: 18 };

/** Follows a case until it has this many events, or has ended. */
async function watch(server: TestServer, id: string, count: number): Promise<CaseEvent[]> {
  const seen: CaseEvent[] = [];
  while (seen.length < count) {
    const path = `/api/cases/${id}/events?after=${seen.length}&wait=60`;
    const { events } = await server.json<{ events: CaseEvent[] }>(path);
    if (events.length === 0) break;
    seen.push(...events);
  }
  return seen;
}

/** The calls beyond one for each turn whose reply was not in the record at the crash. */
function askedAgain(calls: ModelCall[], stored: CaseEvent[], all: CaseEvent[]): string[] {
  const before = foldEvents(stored).turns;
  const owed = [...foldEvents(all).turns.values()]
    .filter(({ id }) => !before.get(id)?.reply)
    .map(({ seat, name }) => `${name} of ${seat}`);
  return calls
    .map(({ seat, turn }) => `${turn} of ${seat}`)
    .filter((call) => !owed.includes(call) || !owed.splice(owed.indexOf(call), 1));
}

/** Files a case and a task, kills the server at a point that the seed picks, and starts it again. */
export async function crash(
  server: TestServer,
  model: ScriptedModel,
  seed: number,
): Promise<Crash> {
  const random = seededRandom(seed);
  const kind = MATTER_KINDS[seed % MATTER_KINDS.length] ?? "plain";
  const filed = matter(kind, seed);
  const point = Math.floor(random() * (LENGTHS[kind] ?? 27));
  model.use((call) => ({ text: scriptedReply(call) ?? "Nothing to add.", chunkDelayMs: 15 }));

  const id = await file(server, filed);
  const seen = await watch(server, id, point);
  const taskId = await submitTask(server, `task_${seed}`);
  await sleep(random() ** 2 * 200);
  await server.kill();
  const killedAt = Date.now();
  // What the dead server had already sent is not counted as asked again.
  await sleep(50);
  model.use(scriptedReply);
  await server.restart();

  const readyAt = Date.now();
  const flaws = [...(await flawsOfCase(server, id, filed)), ...(await flawsOfTask(server, taskId))];
  const recoveryMs = Date.now() - readyAt;
  const events = await eventsOf(server, id);
  const stored = events.filter(({ at }) => at <= killedAt);
  if (!isDeepStrictEqual(events.slice(0, seen.length), seen)) flaws.push("lost a seen event");
  const calls = model.calls.filter(({ prompt }) => matterNamedIn(prompt) === filed.name);
  flaws.push(...askedAgain(calls, stored, events).map((call) => `asked again for the ${call}`));
  if (await staysListedAsOpen(server, id)) flaws.push("is still open in the history");

  const { turns, checks } = foldEvents(stored);
  const underWay = [...turns.values(), ...checks.values()]
    .filter(({ progress }) => progress === "pending")
    .map((work) => ("name" in work ? work.name : work.type));
  const after = stored.at(-1)?.type ?? "";
  return { seed, kind, after, underWay: [...new Set(underWay)], recoveryMs, flaws };
}

async function staysListedAsOpen(server: TestServer, id: string): Promise<boolean> {
  for (let tries = 0; tries < 50; tries++) {
    const { cases } = await server.json<CasePage>("/api/cases");
    if (cases.some((listed) => listed.id === id && listed.status !== "open")) return false;
    await sleep(100);
  }
  return true;
}

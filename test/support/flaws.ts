import type { CaseView } from "../../src/core/api/cases.ts";
import type { TaskView } from "../../src/core/api/tasks.ts";
import type { CaseEvent } from "../../src/core/record/event.ts";
import type { Matter } from "./scripted-cases.ts";
import type { TestServer } from "./server.ts";

type Api = Pick<TestServer, "json">;

export async function file(server: Api, { request }: Matter): Promise<string> {
  return (await server.json<CaseView>("/api/cases", request)).id;
}

export async function eventsOf(server: Api, id: string): Promise<CaseEvent[]> {
  return (await server.json<{ events: CaseEvent[] }>(`/api/cases/${id}/events`)).events;
}

/** What must be in a record once only. */
function identityOf(event: CaseEvent): string[] {
  if (event.type === "turn.requested") return [`the order ${event.turn.id}`];
  if (event.type === "check.requested") return [`the order ${event.check.id}`];
  if (event.type === "turn.finished" || event.type === "turn.failed") return [event.turnId];
  if (event.type === "check.finished") return [event.checkId];
  if (event.type === "proposal.made") return [event.proposal.id];
  return event.type === "case.opened" || event.type === "verdict.given" ? [event.type] : [];
}

/** Waits for a case, and says what is wrong with its verdict or its record. */
export async function flawsOfCase(server: Api, id: string, matter: Matter): Promise<string[]> {
  const { status, verdict } = await server.json<CaseView>(`/api/cases/${id}?wait=280`);
  const events = await eventsOf(server, id);
  const flaws: string[] = [];
  if (verdict?.outcome !== matter.outcome) {
    flaws.push(`is ${verdict?.outcome ?? status}: ${verdict?.explanation}`);
  } else if (matter.wins && !Object.values(verdict.files).join().includes(matter.wins)) {
    flaws.push("has the wrong winner");
  }
  if (events.some(({ seq }, index) => seq !== index + 1)) flaws.push("has a gap in its record");
  const identities = events.flatMap(identityOf);
  const doubled = identities.filter((identity, index) => identities.indexOf(identity) < index);
  flaws.push(...doubled.map((identity) => `has ${identity} twice`));
  return flaws.map((flaw) => `${matter.name} ${flaw}`);
}

/** A task that passes, and that no cache has seen. */
export async function submitTask(server: Api, name: string): Promise<string> {
  const task = { type: "solution_validation", language: "python", code: `${name} = 1` };
  const body = { ...task, tests: [`assert ${name}`] };
  return (await server.json<{ taskId: string }>("/api/orchestrate", body)).taskId;
}

export async function flawsOfTask(server: Api, id: string): Promise<string[]> {
  const task = await server.json<TaskView>(`/api/tasks/${id}?wait=280`);
  const isValid = task.result !== null && "valid" in task.result && task.result.valid;
  return isValid ? [] : [`the task is ${JSON.stringify(task)}`];
}

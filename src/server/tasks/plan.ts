import type { z } from "zod";
import { invalidRequest } from "../../core/api/invalid-request.ts";
import { type Accepted, type AcceptedTask, TaskBatch, TaskRequest } from "../../core/api/tasks.ts";
import { Refusal } from "../../core/refusal.ts";
import { newId } from "../../ids.ts";

export interface PlannedTask {
  id: string;
  request: TaskRequest;
  /** The ids of the tasks that must finish first. */
  after: string[];
}

export interface Plan {
  tasks: PlannedTask[];
  answer: Accepted;
}

/** Reads the body of `POST /api/orchestrate`. One wrong field refuses all of it. */
export function planTasks(body: unknown): Plan {
  const tasks: PlannedTask[] = [];

  function add(request: TaskRequest, path: PropertyKey[]): AcceptedTask {
    const task = { id: newId("task"), request, after: [] };
    tasks.push(task);
    const followOnTaskId = addFollowOn(request.followOn, [task], path);
    return { taskId: task.id, status: "accepted", followOnTaskId };
  }

  function addFollowOn(
    followOn: TaskRequest["followOn"],
    before: PlannedTask[],
    path: PropertyKey[],
  ): string | undefined {
    if (!followOn) return undefined;
    const fields = { ...before.at(-1)?.request, followOn: undefined, ...followOn };
    const request = parse(TaskRequest, fields, [...path, "followOn"]);
    if (request.followOn) {
      const message = "A `followOn` cannot have one of its own. Send that as another request.";
      throw new Refusal("invalid_request", message);
    }
    const id = newId("task");
    tasks.push({ id, request, after: before.map((task) => task.id) });
    return id;
  }

  if (!isBatch(body)) return { tasks, answer: add(parse(TaskRequest, body), []) };

  const batch = parse(TaskBatch, Array.isArray(body) ? { tasks: body } : body);
  const accepted = batch.tasks.map((request, index) => add(request, ["tasks", index]));
  const followOnTaskId = addFollowOn(batch.followOn, [...tasks], []);
  return { tasks, answer: { status: "accepted", tasks: accepted, followOnTaskId } };
}

function isBatch(body: unknown): boolean {
  return Array.isArray(body) || (typeof body === "object" && body !== null && "tasks" in body);
}

function parse<Value>(schema: z.ZodType<Value>, body: unknown, path: PropertyKey[] = []): Value {
  const parsed = schema.safeParse(body);
  if (!parsed.success) throw invalidRequest(parsed.error, path);
  return parsed.data;
}

import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import { validator } from "hono/validator";
import { checkType } from "../../checks/check-types.ts";
import { orchestratorOf } from "../../checks/queue/addresses.ts";
import { loadResult } from "../../checks/queue/files.ts";
import { statusOf, type TaskEntry } from "../../checks/queue/check-store.ts";
import { Accepted, Orchestration, TaskView } from "../../core/api/tasks.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Env } from "../env.ts";
import { acceptTasks } from "../tasks/accept.ts";
import { planTasks } from "../tasks/plan.ts";
import { checkEnvironment } from "./environment.ts";
import { withinTaskQuota } from "./limits.ts";
import { type AppEnv, IdParams, json, jsonBody, refusals, WaitQuery } from "./routing.ts";
import { forwardOwnSocket, socketAnswer } from "./sockets.ts";

export const taskRoutes = new OpenAPIHono<AppEnv>();

// Not validated as a union, whose error would name no field.
taskRoutes.openAPIRegistry.registerPath({
  method: "post",
  path: "/api/orchestrate",
  summary: "Run one task or a batch in the sandbox, with no model",
  request: { body: jsonBody(Orchestration) },
  responses: { 202: json(Accepted, "The task is stored and queued"), ...refusals },
});

taskRoutes.post(
  "/api/orchestrate",
  validator("json", (body: unknown) => body),
  async (c) => {
    const plan = planTasks(c.req.valid("json"));
    for (const { request } of plan.tasks) checkEnvironment(c.env, request);
    const accept = (): Promise<Accepted> => acceptTasks(c.env, c.var.owner, plan);
    return c.json(await withinTaskQuota(c, plan.tasks.length, accept), 202);
  },
);

taskRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/tasks/socket",
    summary: "Follow the status of every task",
    responses: socketAnswer,
  }),
  async (c) => forwardOwnSocket(c, await orchestratorOf(c.env, c.var.owner), {}),
);

taskRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/tasks/{id}/socket",
    summary: "Follow the status of one task",
    request: { params: IdParams },
    responses: socketAnswer,
  }),
  async (c) => {
    const task = c.req.param("id");
    await ownTask(c.env, c.var.owner, task, 0);
    return forwardOwnSocket(c, await orchestratorOf(c.env, c.var.owner), { task });
  },
);

taskRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/tasks/{id}",
    summary: "Read a task, or wait while it is unfinished",
    request: { params: IdParams, query: WaitQuery },
    responses: { 200: json(TaskView, "The task"), ...refusals },
  }),
  async (c) => {
    const entry = await ownTask(c.env, c.var.owner, c.req.param("id"), c.req.valid("query").wait);
    return c.json(await viewOf(c.env, entry), 200);
  },
);

async function ownTask(env: Env, owner: string, id: string, wait: number): Promise<TaskEntry> {
  const entry = await (await orchestratorOf(env, owner)).task(id, wait);
  if (entry) return entry;
  const message = "No such task. Use the `taskId` from POST /api/orchestrate within seven days.";
  throw new Refusal("task_not_found", message, 404);
}

async function viewOf(env: Env, entry: TaskEntry): Promise<TaskView> {
  const { ticket, task, ending, cached = false } = entry;
  const view = { id: ticket.caseId, type: task.type, status: statusOf(entry), cached };
  if (!ending) return { ...view, result: null };
  if (ending.failure) {
    const { code, message, remedy } = ending.failure.fault;
    return { ...view, result: null, error: { code, message: `${message} ${remedy}` } };
  }
  const evidence = await loadResult(env, ticket);
  const result = checkType(evidence.type).task?.result(evidence, task.requirements ?? {});
  return { ...view, result: result ?? null };
}

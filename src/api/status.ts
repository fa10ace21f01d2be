import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import { orchestratorOf } from "../checks/transport/addresses.ts";
import { type Entry, statusOf } from "../checks/transport/ledger.ts";
import { CHECK_AGENTS } from "../checks/transport/messages.ts";
import { Health, type Latency, Metrics, Status } from "../core/api/status.ts";
import { modelStatus } from "../models/readiness.ts";
import { recentRuns, sandboxStatus } from "../sandbox/for-owner.ts";
import { caseCounts, caseTimes, totalUsage } from "../storage/usage.ts";
import { type AppEnv, json } from "./routing.ts";

const FINISHED_SHOWN = 50;
const LATENCY_SAMPLE = 1000;

export const statusRoutes = new OpenAPIHono<AppEnv>();

statusRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/health",
    summary: "Whether the model and the sandbox are ready",
    responses: { 200: json(Health, "The server is up") },
  }),
  async (c) => {
    const [model, sandbox] = await Promise.all([
      modelStatus(c.env, c.var.owner),
      sandboxStatus(c.env),
    ]);
    return c.json({ ok: true, model, sandbox }, 200);
  },
);

statusRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/status",
    summary: "Tasks, agents, workflows and recent sandbox runs",
    responses: { 200: json(Status, "What is running, and what ran last") },
  }),
  async (c) => {
    const orchestrator = await orchestratorOf(c.env, c.var.owner);
    const [entries, { backend }, runs] = await Promise.all([
      orchestrator.recent(FINISHED_SHOWN),
      sandboxStatus(c.env),
      recentRuns(c.env, c.var.owner),
    ]);
    return c.json({ ...activityOf(entries), sandbox: { backend, runs } }, 200);
  },
);

statusRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/metrics",
    summary: "Counts, latency and spend",
    responses: { 200: json(Metrics, "The owner's figures") },
  }),
  async (c) => {
    const { owner } = c.var;
    const orchestrator = await orchestratorOf(c.env, owner);
    const [cases, times, { waits, ...checks }, usage] = await Promise.all([
      caseCounts(c.env, owner),
      caseTimes(c.env, owner, LATENCY_SAMPLE),
      orchestrator.figures(LATENCY_SAMPLE),
      totalUsage(c.env, owner),
    ]);
    const metrics = {
      cases: { ...cases, latency: latencyOf(times) },
      checks: { ...checks, latency: latencyOf(waits) },
      usage,
    };
    return c.json(metrics, 200);
  },
);

function activityOf(entries: Entry[]): Omit<Status, "sandbox"> {
  const tasks = entries.map((entry) => {
    const { caseId, checkId, isTask, type, agent } = entry.ticket;
    return {
      id: isTask ? caseId : checkId,
      caseId: isTask ? null : caseId,
      type: entry.task?.type ?? type,
      agent: CHECK_AGENTS[agent].name,
      status: statusOf(entry),
      cached: entry.cached ?? false,
      createdAt: entry.createdAt,
      updatedAt: entry.changedAt,
    };
  });
  const agents = Object.values(CHECK_AGENTS).map(({ name }) => {
    const count = (status: string): number =>
      tasks.filter((task) => task.agent === name && task.status === status).length;
    return { name, pending: count("pending"), running: count("running") };
  });
  const workflows = entries.flatMap(({ state, runId, ticket, changedAt }) => {
    if (state !== "running" || !runId) return [];
    return { id: runId, name: CHECK_AGENTS[ticket.agent].workflow, startedAt: changedAt };
  });
  return { tasks, agents, workflows };
}

function latencyOf(times: number[]): Latency {
  if (times.length === 0) return null;
  const sorted = times.toSorted((first, second) => first - second);
  const quantile = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  return { medianMs: quantile(0.5), p95Ms: quantile(0.95) };
}

import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { orchestratorOf } from "../../checks/queue/addresses.ts";
import { type CheckEntry, DELETED, statusOf } from "../../checks/queue/check-store.ts";
import { CHECK_AGENTS } from "../../checks/queue/messages.ts";
import { AllQuery } from "../../core/api/access.ts";
import { Health, Metrics, Status } from "../../core/api/status.ts";
import { Refusal } from "../../core/refusal.ts";
import { modelStatus } from "../../models/readiness.ts";
import { metricsOf } from "../operations/figures.ts";
import { eachOwner } from "../operations/owners.ts";
import { PROMETHEUS_TYPE, prometheusText } from "../operations/prometheus.ts";
import { SandboxFault } from "../../sandbox/contract.ts";
import { recentRuns, sandboxFor, sandboxStatus } from "../../sandbox/for-owner.ts";
import { Probe, probeContainment } from "../../sandbox/probes.ts";
import { lastKnownSettings } from "../storage/settings.ts";
import { whose } from "./access.ts";
import { limitRate } from "./limits.ts";
import { type AppEnv, json, refusals } from "./routing.ts";

const FINISHED_SHOWN = 50;
const RUNS_SHOWN = 200;
/** Probes pass no queue. */
const PROBES_A_MINUTE = 4;
/** Many clients list text/plain after JSON, and want JSON. */
const PROMETHEUS_ACCEPT = /^(?!.*application\/json).*(text\/plain|openmetrics-text)/;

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
      lastKnownSettings(c.env, c.var.owner).then((settings) => modelStatus(c.env, settings)),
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
    request: { query: AllQuery },
    responses: { 200: json(Status, "What is running, and what ran last"), ...refusals },
  }),
  async (c) => {
    const asked = whose(c, c.req.valid("query").all);
    const recent = async (owner: string): Promise<CheckEntry[]> =>
      (await orchestratorOf(c.env, owner)).recent(FINISHED_SHOWN);
    const [entries, { backend }, histories] = await Promise.all([
      eachOwner(c.env, asked, recent),
      sandboxStatus(c.env),
      eachOwner(c.env, asked, (owner) => recentRuns(c.env, owner)),
    ]);
    const runs = histories.flat().sort((first, second) => second.at - first.at);
    const sandbox = { backend, runs: runs.slice(0, RUNS_SHOWN) };
    return c.json({ ...activityOf(entries.flat()), sandbox }, 200);
  },
);

statusRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/metrics",
    summary: "Counts, latency and spend, as JSON or for Prometheus",
    request: { query: AllQuery.extend({ format: z.enum(["json", "prometheus"]).optional() }) },
    responses: {
      200: {
        description: "The figures. Without `format`, the Accept header chooses",
        content: { "application/json": { schema: Metrics }, "text/plain": { schema: z.string() } },
      },
      ...refusals,
    },
  }),
  async (c) => {
    const { all, format } = c.req.valid("query");
    const metrics = await metricsOf(c.env, whose(c, all));
    const isScraper = PROMETHEUS_ACCEPT.test(c.req.header("accept") ?? "");
    if (format ? format === "json" : !isScraper) return c.json(metrics, 200);
    return c.text(prometheusText(metrics), 200, { "Content-Type": PROMETHEUS_TYPE });
  },
);

statusRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/sandbox/probes",
    summary: "Run the containment checks in your sandbox",
    responses: { 200: json(z.object({ probes: z.array(Probe) }), "What held"), ...refusals },
  }),
  async (c) => {
    await limitRate(c.env, c.var.owner, "probes", PROBES_A_MINUTE);
    const probes = await probeContainment(sandboxFor(c.env, c.var.owner)).catch(
      (error: unknown) => {
        throw error instanceof SandboxFault
          ? new Refusal("sandbox_failed", error.message, 503)
          : error;
      },
    );
    return c.json({ probes }, 200);
  },
);

function activityOf(entries: CheckEntry[]): Omit<Status, "sandbox"> {
  const tasks = entries.map((entry) => {
    const { owner, caseId, checkId, isTask, type, agent } = entry.ticket;
    return {
      id: isTask ? caseId : checkId,
      caseId: isTask || caseId.startsWith(DELETED) ? null : caseId,
      owner,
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

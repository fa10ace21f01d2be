import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import { accountOf } from "../access/account.ts";
import { DAY_MS, startOfDay } from "../access/limits.ts";
import { settingsOf } from "../../config/mode.ts";
import { openTaskCount } from "../access/quota.ts";
import { MB, storedBytes } from "../access/storage-quota.ts";
import { AuditPage, AuditQuery } from "../../core/api/access.ts";
import { Allowance, Operations, Series, SeriesQuery } from "../../core/api/operations.ts";
import { activitySince, spendByOwner } from "../operations/figures.ts";
import { monitorOf } from "../operations/owners.ts";
import { seriesOf, startOf } from "../operations/series.ts";
import { readAudit } from "../storage/audit-log.ts";
import { openCaseIds } from "../storage/history.ts";
import { whose } from "./access.ts";
import { type AppEnv, json, refusals } from "./routing.ts";

export const operationRoutes = new OpenAPIHono<AppEnv>();

operationRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/metrics/series",
    summary: "Cases, checks, queue depth, latency and spend over time",
    request: { query: SeriesQuery },
    responses: { 200: json(Series, "One point a step, oldest first"), ...refusals },
  }),
  async (c) => {
    const { all, range } = c.req.valid("query");
    const now = Date.now();
    const activity = await activitySince(c.env, whose(c, all), startOf(range, now));
    return c.json(seriesOf(activity, range, now), 200);
  },
);

operationRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/limits",
    summary: "Your limits, and how much of them you have used",
    responses: { 200: json(Allowance, "A null limit is none"), ...refusals },
  }),
  async (c) => {
    const { owner } = c.var;
    const settings = settingsOf(c.env);
    const [cases, tasks, spent, stored] = await Promise.all([
      openCaseIds(c.env, owner),
      openTaskCount(c.env, owner),
      accountOf(c.env, owner).spentToday(),
      storedBytes(c.env, owner),
    ]);
    const allowance = {
      requestsPerMinute: settings.JURY_REQUESTS_PER_MINUTE ?? null,
      openCases: { used: cases.length, limit: settings.JURY_OPEN_CASES ?? null },
      openTasks: { used: tasks, limit: settings.JURY_OPEN_TASKS ?? null },
      storageMb: { used: Math.ceil(stored / MB), limit: settings.JURY_STORAGE_MB ?? null },
      dailyTokens: { used: spent.tokens, limit: settings.JURY_DAILY_TOKENS ?? null },
      dailyUsd: { used: spent.costUsd, limit: settings.JURY_DAILY_USD ?? null },
      resetsAt: startOfDay() + DAY_MS,
      retentionDays: settings.JURY_RETENTION_DAYS || null,
    };
    return c.json(allowance, 200);
  },
);

operationRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/audit",
    summary: "Read the audit log",
    request: { query: AuditQuery },
    responses: { 200: json(AuditPage, "One page, newest first"), ...refusals },
  }),
  async (c) => {
    const query = c.req.valid("query");
    return c.json(await readAudit(c.env, whose(c, query.all), query), 200);
  },
);

operationRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/operations",
    summary: "Alerts, containers and each owner's spend, for an operator",
    responses: { 200: json(Operations, "The whole server's state"), ...refusals },
  }),
  async (c) => {
    const [{ alerts, containers }, owners] = await Promise.all([
      monitorOf(c.env).report(),
      spendByOwner(c.env),
    ]);
    return c.json({ alerts, containers, owners }, 200);
  },
);

import { orchestratorOf, type QueueEnv } from "../../checks/queue/addresses.ts";
import type { Timing } from "../../checks/queue/check-store.ts";
import type { Metrics } from "../../core/api/status.ts";
import { TaskStatus } from "../../core/api/tasks.ts";
import { type AccountEnv, accountOf } from "../access/account.ts";
import type { DatabaseEnv } from "../storage/database.ts";
import { caseCounts, caseTimes, caseTimings, totalUsage } from "../storage/usage.ts";
import { latencyOf } from "./latency.ts";
import { eachOwner } from "./owners.ts";
import type { Activity } from "./series.ts";

export type FiguresEnv = AccountEnv & DatabaseEnv & QueueEnv;

const LATENCY_SAMPLE = 1000;

/** In this file, a null `whose` is every owner. */
export async function metricsOf(env: FiguresEnv, whose: string | null): Promise<Metrics> {
  const [cases, times, each, usage] = await Promise.all([
    caseCounts(env, whose),
    caseTimes(env, whose, LATENCY_SAMPLE),
    eachOwner(env, whose, async (owner) =>
      (await orchestratorOf(env, owner)).figures(LATENCY_SAMPLE),
    ),
    totalUsage(env, whose),
  ]);
  const sum = (figure: (figures: (typeof each)[number]) => number | undefined): number =>
    each.reduce((total, figures) => total + (figure(figures) ?? 0), 0);
  const byStatus = TaskStatus.options
    .map((status) => [status, sum((figures) => figures.byStatus[status])] as const)
    .filter(([, count]) => count > 0);
  const checks = {
    total: sum(({ total }) => total),
    byStatus: Object.fromEntries(byStatus),
    cacheHits: sum(({ cacheHits }) => cacheHits),
    latency: latencyOf(each.flatMap(({ waits }) => waits)),
    oldestWaitMs: longestWait(await checkTimings(env, whose, Date.now())),
  };
  return { cases: { ...cases, latency: latencyOf(times) }, checks, usage };
}

/** How long the oldest unfinished check has been waiting or running. */
export function longestWait(checks: Timing[]): number {
  const unfinished = checks.filter(({ endedAt }) => endedAt === null);
  return unfinished.reduce((most, { createdAt }) => Math.max(most, Date.now() - createdAt), 0);
}

async function checkTimings(
  env: FiguresEnv,
  whose: string | null,
  since: number,
): Promise<Timing[]> {
  const ask = async (owner: string): Promise<Timing[]> =>
    (await orchestratorOf(env, owner)).timings(since);
  return (await eachOwner(env, whose, ask)).flat();
}

export async function activitySince(
  env: FiguresEnv,
  whose: string | null,
  since: number,
): Promise<Activity> {
  const [cases, checks, spend] = await Promise.all([
    caseTimings(env, whose, since),
    checkTimings(env, whose, since),
    eachOwner(env, whose, async (owner) => [...(await accountOf(env, owner).spentSince(since))]),
  ]);
  return { cases, checks, spend: spend.flat() };
}

export function spendByOwner(
  env: FiguresEnv,
): Promise<{ owner: string; tokens: number; costUsd: number }[]> {
  return eachOwner(env, null, async (owner) => {
    const { tokens, costUsd } = await accountOf(env, owner).spentToday();
    return { owner, tokens, costUsd };
  });
}

import type { Context } from "hono";
import { createMiddleware } from "hono/factory";
import { type AccountEnv, accountOf } from "../access/account.ts";
import { RateLimiter, type Reached, refuseIf } from "../access/limits.ts";
import { inTurn } from "../../checks/queue/fair-share.ts";
import { settingsOf } from "../../config/mode.ts";
import { newToken } from "../../ids.ts";
import type { AppEnv } from "./routing.ts";

function isSet(limit: number | null | undefined): limit is number {
  return typeof limit === "number";
}

/** An owner's keys share one bucket. Each share link has its own, so viewers lock no owner out. */
export async function limitRate(
  env: AccountEnv,
  owner: string,
  bucket = "owner",
  most = Infinity,
): Promise<void> {
  const perMinute = settingsOf(env).JURY_REQUESTS_PER_MINUTE;
  if (!isSet(perMinute)) return;
  refuseIf(await accountOf(env, owner).request(bucket, Math.min(perMinute, most)));
}

const strangers = new RateLimiter();

/**
 * Counts, by address, the requests that have no working key or link. Those that have one are never
 * counted or refused here, so a stranger behind the same proxy locks nobody out.
 */
export const limitStrangers = createMiddleware<AppEnv>(async (c, next) => {
  await next();
  const perMinute = settingsOf(c.env).JURY_STRANGER_REQUESTS_PER_MINUTE;
  const isUnknownLink =
    c.res.status === 404 && /^\/(api\/shares|s)\//.test(c.req.path) && !c.var.caller;
  const isUnknownKey = c.res.status === 401 && c.error !== undefined;
  if (!isSet(perMinute) || !(isUnknownKey || isUnknownLink)) return;
  const reached = strangers.take(c.req.header("cf-connecting-ip") ?? "", perMinute);
  if (!reached) return;
  c.res = undefined;
  refuseIf({
    ...reached,
    message: `This server takes ${perMinute} requests a minute with no working key or link.`,
  });
});

/** On a team's server, so that one person's flood of cases or tasks holds up nobody else's. */
export const takeTurns = createMiddleware<AppEnv>((c, next) => inTurn(c.env, c.var.owner, next));

/** Does work that opens a case or sets one going again, within the owner's limits. */
export function withinCaseQuota<Value>(
  c: Context<AppEnv>,
  caseId: string,
  work: () => Promise<Value>,
): Promise<Value> {
  const { JURY_OPEN_CASES, JURY_DAILY_TOKENS, JURY_DAILY_USD } = settingsOf(c.env);
  if (![JURY_OPEN_CASES, JURY_DAILY_TOKENS, JURY_DAILY_USD].some(isSet)) return work();
  return withClaim(c, (claim) => accountOf(c.env, c.var.owner).claimCase(claim, caseId), work);
}

export function withinTaskQuota<Value>(
  c: Context<AppEnv>,
  count: number,
  work: () => Promise<Value>,
): Promise<Value> {
  const { owner } = c.var;
  if (!isSet(settingsOf(c.env).JURY_OPEN_TASKS)) return work();
  return withClaim(c, (claim) => accountOf(c.env, owner).claimTasks(claim, owner, count), work);
}

async function withClaim<Value>(
  c: Context<AppEnv>,
  ask: (claim: string) => Promise<Reached | undefined>,
  work: () => Promise<Value>,
): Promise<Value> {
  const claim = newToken();
  try {
    refuseIf(await ask(claim));
    return await work();
  } finally {
    await accountOf(c.env, c.var.owner).settle(claim);
  }
}

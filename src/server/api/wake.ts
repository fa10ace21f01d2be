import { createMiddleware } from "hono/factory";
import { orchestratorOf } from "../../checks/queue/addresses.ts";
import { juryOf } from "../../jury/addresses.ts";
import type { Env } from "../env.ts";
import { logFailure } from "../../log.ts";
import { activeOwners } from "../operations/owners.ts";
import { openCaseIds } from "../storage/history.ts";
import type { AppEnv } from "./routing.ts";

let woken = false;

/**
 * On one computer a crash loses what was in flight, so the first request restarts every owner's
 * unfinished work. Cloudflare's queues and alarms need no such help.
 */
export const wakeOnce = createMiddleware<AppEnv>(async (c, next) => {
  if (c.env.JURY_HOST_URL && !woken) {
    woken = true;
    c.executionCtx.waitUntil(wake(c.env));
  }
  await next();
});

async function wake(env: Env): Promise<void> {
  const wakeCase = async (id: string): Promise<void> => (await juryOf(env, id)).wake();
  const wakeChecks = async (owner: string): Promise<void> =>
    (await orchestratorOf(env, owner)).wake();
  try {
    await Promise.all([
      activeOwners(env).then((owners) => Promise.all(owners.map(wakeChecks))),
      openCaseIds(env, null).then((ids) => Promise.all(ids.map(wakeCase))),
    ]);
  } catch (error) {
    logFailure("waking unfinished work", error);
  }
}

import { getAgentByName } from "agents";
import { createMiddleware } from "hono/factory";
import { orchestratorOf } from "../checks/transport/addresses.ts";
import type { Env } from "../env.ts";
import { logFailure } from "../log.ts";
import { openCaseIds } from "../storage/history.ts";
import { currentOwner } from "./access.ts";
import type { AppEnv } from "./routing.ts";

const woken = new Set<string>();

/** A crash loses what was in flight, so an owner's first request restarts their unfinished work. */
export const wakeOnce = createMiddleware<AppEnv>(async (c, next) => {
  const owner = currentOwner(c.env);
  if (owner && !woken.has(owner)) {
    woken.add(owner);
    c.executionCtx.waitUntil(wake(c.env, owner));
  }
  await next();
});

async function wake(env: Env, owner: string): Promise<void> {
  const wakeCase = async (id: string): Promise<void> => (await getAgentByName(env.JURY, id)).wake();
  try {
    await Promise.all([
      orchestratorOf(env, owner).then((orchestrator) => orchestrator.wake()),
      openCaseIds(env, owner).then((ids) => Promise.all(ids.map(wakeCase))),
    ]);
  } catch (error) {
    logFailure("waking unfinished work", error);
  }
}

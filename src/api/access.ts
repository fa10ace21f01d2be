import { createMiddleware } from "hono/factory";
import { Refusal } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import type { AppEnv } from "./routing.ts";

/** Stored data is keyed by this name. */
const LOCAL_OWNER = "local";

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

export function isLaptop(env: Env): boolean {
  return Boolean(env.JURY_HOST_URL) && !env.JURY_TEAM;
}

/** Whose request this is, once it has passed `refuseStrangers`. Only a laptop has a known user. */
export function currentOwner(env: Env): string | undefined {
  return isLaptop(env) ? LOCAL_OWNER : undefined;
}

export function signInRefusal(): Refusal {
  return new Refusal(
    "unauthorized",
    "This server has no sign-in, so it opens only share links. Run `npm start` to use Code Jury on your own computer.",
    401,
  );
}

/**
 * Keeps other sites out. A page on any of them can send requests to loopback, which shows in the
 * Origin, or point its own name at loopback, which shows in the Host.
 */
export const refuseStrangers = createMiddleware<AppEnv>(async (c, next) => {
  const url = new URL(c.req.url);
  const hosts = [url.host, c.req.header("host") ?? url.host];
  if (isLaptop(c.env) && !hosts.every((host) => LOOPBACK_HOST.test(host))) {
    const message = "This server answers only to localhost and 127.0.0.1. Use one of those names.";
    throw new Refusal("foreign_host", message, 403);
  }
  const origin = c.req.header("origin");
  if (origin !== undefined && origin !== url.origin) {
    const message = `Pages on other sites may not call this server. Open ${url.origin} itself.`;
    throw new Refusal("foreign_origin", message, 403);
  }
  await next();
});

export const requireOwner = createMiddleware<AppEnv>(async (c, next) => {
  const owner = currentOwner(c.env);
  if (!owner) throw signInRefusal();
  c.set("owner", owner);
  await next();
});

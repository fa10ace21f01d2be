import type { Context } from "hono";
import { getCookie } from "hono/cookie";
import { createMiddleware } from "hono/factory";
import { accountOf } from "../access/account.ts";
import type { Caller } from "../access/caller.ts";
import { identify } from "../access/identify.ts";
import { isLaptop, settingsOf } from "../../config/mode.ts";
import { AllQuery, type Scope } from "../../core/api/access.ts";
import { Refusal } from "../../core/refusal.ts";
import { noteOwner } from "../operations/owners.ts";
import { audit } from "../storage/audit-log.ts";
import { limitRate } from "./limits.ts";
import type { AppEnv } from "./routing.ts";

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** The routes that take `?all=true`. */
const SERVER_WIDE = /^\/api\/(status|metrics|metrics\/series|audit)$/;

/** What pages ask again and again. It is counted apart, so that an open page stops no work. */
const POLLED = /^\/api\/(health|status|metrics\/series|limits|operations|threads)$/;

/** The prefix keeps a neighbouring subdomain from setting the cookie, and needs https. */
export function sessionCookie(c: Context): string {
  return c.req.url.startsWith("https:") ? "__Host-jury_session" : "jury_session";
}

/** Who the request's credentials name at this moment. */
export function callerOf(c: Context<AppEnv>): Promise<Caller | undefined> {
  return identify(c.env, {
    // A proxy in front may have a Bearer token of its own.
    key: /^Bearer +(jury_\S*)/i.exec(c.req.header("authorization") ?? "")?.[1],
    // Access adds its header only to the paths that it guards.
    accessToken: c.req.header("cf-access-jwt-assertion") ?? getCookie(c, "CF_Authorization"),
    session: getCookie(c, sessionCookie(c)),
  });
}

function signInRefusal(): Refusal {
  const message =
    "Sign in, or send a key as `Authorization: Bearer KEY`. A key that was revoked or has expired no longer works; the server's operator can make you one.";
  return new Refusal("unauthorized", message, 401);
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
  // Behind a proxy, links and cookies are made for the address that users see.
  const publicUrl = isLaptop(c.env) ? undefined : settingsOf(c.env).JURY_PUBLIC_URL;
  const own = new URL(publicUrl ?? url).origin;
  if (own !== url.origin) c.req.raw = new Request(own + url.pathname + url.search, c.req.raw);

  const origin = c.req.header("origin");
  if (origin !== undefined && origin !== own && origin !== url.origin) {
    const message = `Pages on other sites may not call this server. Open ${own} itself.`;
    throw new Refusal("foreign_origin", message, 403);
  }
  await next();
});

export const requireOwner = createMiddleware<AppEnv>(async (c, next) => {
  const caller = await callerOf(c);
  if (!caller) throw signInRefusal();
  refuseChangedOwner(c, caller);
  c.set("caller", caller);
  c.set("owner", caller.owner);
  const isWatching = c.req.method === "GET" && POLLED.test(c.req.path);
  await limitRate(c.env, caller.owner, isWatching ? "watching" : "owner");
  c.executionCtx.waitUntil(Promise.all([noteOwner(c.env, caller.owner), noteSignIn(c, caller)]));
  await next();
  // A held request must not outlast its key.
  if (c.req.query("wait") && !(await callerOf(c))) {
    c.res = undefined;
    throw signInRefusal();
  }
});

/** A browser's tabs share one cookie, so a page says whom it is showing. */
function refuseChangedOwner(c: Context<AppEnv>, { owner }: Caller): void {
  if ((c.req.header("x-jury-owner") ?? owner) === owner) return;
  const message = "Someone else has signed in since this page was opened. Nothing was done.";
  throw new Refusal("owner_changed", message, 401);
}

async function noteSignIn({ env }: Context<AppEnv>, { owner, via, pass }: Caller): Promise<void> {
  if (via !== "key" && via !== "access") return;
  if (await accountOf(env, owner).isFirstUseToday(pass))
    await audit(env, owner, "user.signed_in", pass);
}

function scopeFor({ req }: Context<AppEnv>): Scope {
  const { path } = req;
  const reads = req.method === "GET" || req.method === "HEAD";
  if (path === "/api/operations") return "operate";
  if (SERVER_WIDE.test(path) && AllQuery.safeParse(req.query()).data?.all) return "operate";
  if (path.startsWith("/api/keys") || (path.startsWith("/api/settings") && !reads)) return "manage";
  return reads ? "read" : "write";
}

export function demandScope({ scopes }: Caller, scope: Scope): void {
  if (scopes.includes(scope)) return;
  const message = `This needs the scope "${scope}", and you have ${scopes.join(", ")}. Use a key that has it, or ask the operator for one.`;
  throw new Refusal("missing_scope", message, 403);
}

export const requireScope = createMiddleware<AppEnv>(async (c, next) => {
  demandScope(c.var.caller, scopeFor(c));
  await next();
});

/** Whose things a route with `?all` is about. Null is everyone's. */
export function whose(c: Context<AppEnv>, all: boolean): string | null {
  if (all) demandScope(c.var.caller, "operate");
  return all ? null : c.var.owner;
}
